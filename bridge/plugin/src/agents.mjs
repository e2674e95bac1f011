/** @import { Link } from './link.mjs' */
/** @import { Agent, Context, EventHandler, OrderHandler, Packet, Session, SessionEvent } from './types.js' */
import { isArchived } from './archive.mjs'
import { loggedJob } from './jobs.mjs'
import { Tracked } from './tracked.mjs'
import { attempt, listen } from './support.mjs'

/** The agents that the plugin has met. Each job says here which of their events and orders it deals with. */
export class Agents {
  /** @type {Map<string, Tracked>} */
  #byId = new Map()
  /** @type {Map<string, (order: Packet, late: boolean) => unknown>} */
  #orders = new Map()
  /** @type {Map<string, EventHandler[]>} */
  #events = new Map()
  /** @type {(() => void)[]} */
  #reminders = []
  #ctx

  /** @param {Context} ctx @param {Link} link */
  constructor(ctx, link) {
    this.#ctx = ctx
    this.link = link
    // Ahead of DSH's own listeners, which disarm a goal at the end of a cancelled turn.
    listen(ctx, 'session/event', (session, event) => this.#pass(session, event), { prepend: true })
    listen(ctx, 'agent/disposed', ({ agent }) => this.forget(agent))
  }

  /** @param {Agent} agent */
  track(agent) {
    const known = this.#byId.get(agent.id)
    if (known?.agent === agent) return known
    const tracked = new Tracked(agent, this.link)
    tracked.title = attempt(() => this.#ctx.get('sessionTitle').get(agent.session).title)
    tracked.objective = attempt(() => this.#ctx.get('goals').get(agent).objective)
    tracked.archived = isArchived(this.#ctx, agent.id)
    tracked.job = attempt(() => loggedJob(agent.session))
    tracked.attended = Boolean(attempt(() => this.#ctx.get('sessionController') ?? this.#ctx.get('apiProxy'))) // DSH 0.2, 0.1
    tracked.headless = attempt(() => this.#ctx.get('headlessStartup') && this.#ctx.get('profileContext').name)
    this.#byId.set(agent.id, tracked)
    return tracked
  }

  /** Gives an agent that the last plugin tracked this version's methods, and the fields that it lacks. @param {Tracked} tracked */
  adopt(tracked) {
    Object.assign(tracked, { ...this.track(tracked.agent), ...tracked, link: this.link })
    this.#byId.set(tracked.agent.id, Object.setPrototypeOf(tracked, Tracked.prototype))
  }

  /** @param {Agent} agent */
  forget({ id }) {
    if (this.#byId.delete(id)) this.link.send({ type: 'gone', agent: id })
  }

  /** Shows the jobs logged events that came before the plugin did. @param {Tracked} tracked @param {readonly SessionEvent[]} events */
  replay({ agent }, events) {
    for (const event of events) this.#pass(agent.session, event)
  }

  /** @param {string} id */
  find(id) {
    return this.#byId.get(id)
  }

  /** Those above this agent that are known, from the top down, and then itself. @param {Tracked} tracked @returns {Tracked[]} */
  lineOf(tracked) {
    const parent = tracked.isSubagent && this.#byId.get(tracked.agent.session.header.parentSession ?? '')
    return parent ? [...this.lineOf(parent), tracked] : [tracked]
  }

  /** The topmost agent above this one that is known, or itself. @param {Tracked} tracked */
  topOf(tracked) {
    return this.lineOf(tracked)[0]
  }

  /** The agent and all beneath it. @param {Tracked} head */
  familyOf(head) {
    return [...this.all()].filter(tracked => this.lineOf(tracked).includes(head))
  }

  all() {
    return this.#byId.values()
  }

  /** @param {string} type of a packet from the app @param {OrderHandler} handler */
  onOrder(type, handler) {
    this.onOrderForAny(type, (order, late) => {
      const tracked = this.#byId.get(order.agent)
      if (tracked) handler(tracked, order, late)
    })
  }

  /** For an order about an agent that the plugin may not have met. @param {string} type @param {(order: Packet, late: boolean) => unknown} handler */
  onOrderForAny(type, handler) {
    this.#orders.set(type, handler)
  }

  /** @param {string[]} types of logged events @param {EventHandler} handler which must not append to the session */
  onEvent(types, handler) {
    for (const type of types) this.#events.set(type, [...this.#events.get(type) ?? [], handler])
  }

  /** A new connection knows nothing. @param {(tracked: Tracked) => void} remind */
  onConnect(remind) {
    this.onEachConnection(() => {
      for (const tracked of this.all()) attempt(() => remind(tracked))
    })
  }

  /** @param {() => void} remind */
  onEachConnection(remind) {
    this.#reminders.push(remind)
  }

  /** Job by job, so that the app knows which subagents are at work by the time that it hears of their parent's end. */
  connected() {
    for (const tracked of this.all()) tracked.described = false
    for (const remind of this.#reminders) attempt(remind)
  }

  /** @param {Packet} packet @param {boolean} late whether nothing waits for it any more */
  obey(packet, late) {
    this.#orders.get(packet.type)?.(packet, late)
  }

  /** @param {Session} session @param {SessionEvent} event */
  #pass(session, event) {
    const handlers = this.#events.get(event.type)
    const tracked = handlers && this.#byId.get(session.id)
    if (!tracked) return
    for (const handler of handlers) attempt(() => handler(tracked, event))
  }
}
