// Looks at the session of a run that an earlier DSH left unfinished. Only on the app's order does it load that, which locks
// every other process out, and set it going.
/** @import { Agents } from './agents.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Agent, Context, Packet, SessionEvent } from './types.js' */
import { randomUUID } from 'node:crypto'
import { isArchived } from './archive.mjs'
import { goalOf, rearm } from './goals.mjs'
import { appendNotices, noticeMessage } from './messages.mjs'
import { unanswered } from './questions.mjs'
import { wasQuit } from './quitmarks.mjs'
import { attempt, eventsOf, isText, listen } from './support.mjs'

/** @param {Context} ctx @param {Agents} agents */
export function openSessions(ctx, agents) {
  /** The sessions that the app lists, and that the plugin has yet to meet. @type {Set<string>} */
  const seen = new Set()
  /** @param {Packet} order @returns {(error: any) => void} */
  const refuse = ({ agent }) => error => agents.link.sendNow({ type: 'not-opened', agent, code: isText(error?.code) ? error.code : undefined })

  let latest = Promise.resolve() // one at a time, so that DSH stays quick for the person
  agents.onOrderForAny('look', order => {
    latest = latest.then(() => look(ctx, agents, order)).then(() => { seen.add(order.agent) }, refuse(order))
  })
  agents.onOrderForAny('open', order => open(ctx, agents, order.agent).catch(refuse(order)))
  listen(ctx, 'agent/created', ({ agent }) => {
    // The person has opened it. Not at once, since DSH has yet to give it its goal.
    if (seen.delete(agent.id)) setImmediate(() => attempt(() => agents.track(agent).describe()))
  })
  agents.onOrder('halt-goal', (tracked, { goalId, byPause }) => {
    if (wasCleared(tracked)) tracked.sendNow({ type: 'goal-left', cleared: true })
    else if (isText(goalId)) Object.assign(tracked, { haltedGoal: goalId, haltedByPause: byPause === true })
  })
  agents.onOrder('revive', (tracked, { notice }) => revive(ctx, tracked, notice))
}

/** The person's clearing of the goal may be what has loaded the session. @param {Tracked} tracked */
const wasCleared = ({ agent }) => eventsOf(agent.session).findLast(event => event.type === 'goal/change')?.data.operation === 'clear'

/** @param {Context} ctx @param {Agents} agents @param {Packet} order */
async function look(ctx, agents, { agent: id, pid }) {
  await ctx.get('loader')?.await()
  // DSH 0.1 has no lock, and no way to read a log without loading it. A headless DSH can load none.
  const canOnlyLoad = !ctx.get('sessionController')
  // A DSH that is only out of the app's reach still writes to the session's log, and two writers would ruin it.
  if (canOnlyLoad && pid > 0 && pid !== process.pid && isAlive(pid)) throw new Error('its DSH is still running')
  if (canOnlyLoad || ctx.get('agents').get(id)) return tellOpened(ctx, agents, await load(ctx, id))

  const observation = await ctx.get('sessionQuery').observeSession(id, { projectionMode: 'none' })
  try {
    /** @param {string} type */
    const latest = type => observation.events.findLast((/** @type {SessionEvent} */ event) => event.type === type)?.data
    const goal = latest('goal/change')?.goal
    const title = latest('session/title')?.title ?? goal?.objective
    agents.link.sendNow({ type: 'seen', agent: id, ...lastTurn(id, observation.events), goal: goal?.phase, title })
  } finally {
    observation[Symbol.dispose]()
  }
}

/** @param {Context} ctx @param {Agents} agents @param {string} id */
async function open(ctx, agents, id) {
  if (isArchived(ctx, id)) throw Object.assign(new Error('DSH would refuse its steps'), { code: 'archived' })
  tellOpened(ctx, agents, await load(ctx, id))
}

/** @param {Context} ctx @param {Agents} agents @param {Agent} agent */
function tellOpened(ctx, agents, agent) {
  const tracked = agents.track(agent)
  tracked.sendNow({ type: 'opened', ...lastTurn(agent.id, eventsOf(agent.session)), goal: goalOf(ctx, tracked)?.phase })
}

/** How it ended, and what it was waiting for then. @param {string} id @param {readonly SessionEvent[]} events */
function lastTurn(id, events) {
  const end = events.findLast(event => event.type === 'turn/end')?.data
  const what = unanswered(events.slice(events.findLastIndex(event => event.type === 'turn/start')))
  return { end: end && wasQuit(id, end.turn) ? 'shut-down' : end?.reason.kind, what }
}

/** The host loads it, so that it gets its preset. @param {Context} ctx @param {string} id @returns {Promise<Agent>} */
async function load(ctx, id) {
  const loaded = ctx.get('agents').get(id)
  if (loaded) return loaded
  const controller = ctx.get('sessionController') // DSH 0.2
  if (controller) {
    const { agent, error } = await controller.resolveAgent(id)
    if (error) throw error
    return agent
  }
  await ctx.get('apiProxy').sessions.models({ rpcId: randomUUID(), payload: { sessionId: id } })
  return ctx.get('agents').get(id)
}

/** @param {number} pid */
function isAlive(pid) {
  return attempt(() => process.kill(pid, 0)) === true // signal 0 only asks
}

/** @param {Context} ctx @param {Tracked} tracked @param {Packet} notice */
function revive(ctx, tracked, notice) {
  const { agent } = tracked
  const goal = tracked.haltedGoal && goalOf(ctx, tracked)
  const message = noticeMessage(agent.session, notice)
  if (agent.status !== 'idle' || !message) return
  if (goal) {
    tracked.rearmAt = 'now'
    if (!rearm(ctx, tracked)) return
    appendNotices(tracked, notice) // its next round reads it, and only a round may complete the goal
  } else {
    agent.followup(message)
  }
  tracked.sendNow({ type: 'revived' })
}
