/** @import { Link } from './link.mjs' */
/** @import { ModelRequest } from './request.mjs' */
/** @import { Agent, Chain, Packet, SessionEvent, Spending } from './types.js' */
/** @import { Wait } from './wait.mjs' */
import { randomUUID } from 'node:crypto'
import { Meter } from './meter.mjs'

/** What the plugin remembers of an agent. The next version adopts it, so it has no private members. */
export class Tracked {
  turn = 0
  step = 0
  /** @type {string | undefined} */
  title
  /** Of its goal, which names a session that has no title. @type {string | undefined} */
  objective
  archived = false
  /** How a subagent's parent has described its job. @type {string | undefined} */
  job
  /** Whether it is in DSH Web, where a person can answer a pause. */
  attended = false
  /** The profile's name, in a headless DSH that can later go on with the session. @type {string | undefined} */
  headless
  /** Whether this connection has been told who the agent is. */
  described = false
  /** Tells the app when the counts below have begun afresh. */
  loaded = randomUUID()
  /** When they began, if DSH had the agent before it had the plugin. @type {number | undefined} */
  foundAt
  /** By it and its subagents, and when last. It is replaced, never changed. @type {{ byModel?: Record<string, Spending>, at?: number }} */
  spending = {}
  /** The steps that may have begun a run. @type {Packet[]} */
  starts = []
  /** How its subagents' turns have begun and ended since its latest memo. @type {Packet[]} */
  below = []

  // Its step.

  /** The app's answer, from the question until the step is let through or refused. @type {Promise<Packet | undefined> | undefined} */
  verdict
  /** The number of the latest step whose answer was carried out. @type {number | undefined} */
  applied
  /** Calls that are logged but not finished. @type {{ id: string, seq: number }[]} */
  startedCalls = []
  /** Finished calls that wait for their result's event number. @type {Packet[]} */
  finishedCalls = []
  /**
   * What it waits for from the person, by the id of the approval or call.
   * @type {Map<string, { what: string, since: number, callId?: string, tool?: string, text?: string }>}
   */
  questions = new Map()
  /** @type {Wait | undefined} */
  wait
  /** The app's report on the step's request, which a restarted app carries on. @type {string | undefined} */
  report
  /** The step's countdown rows in DSH's chat. @type {Chain | undefined} */
  chain

  // Its family.

  /** While it is paused: what the subagents do, and for how long that outlasts the app. @type {{ action: string, ms: number } | undefined} */
  hold
  /** Whether its step has a message that a person typed in DSH, which no hold delays. */
  answersPerson = false
  /** Each ends a rest of its wait under a hold. @type {Set<() => void>} */
  sleepers = new Set()
  /** The ids of its subagents and jobs that a Dismiss has stopped, until it is told of their ends. @type {Set<string>} */
  stopped = new Set()

  // Its model request.

  /** Whether the session's next request will be the step's own. */
  expectsRequest = false
  droppable = false
  silenceMs = 0
  /** The app wants to see an answer of at most so many characters before DSH takes it. */
  short = 0
  /** Where the app has sent its next try, as PROVIDER/MODEL. @type {string | undefined} */
  spare
  streaming = false
  /** @type {ModelRequest | undefined} */
  request
  /** The PROVIDER/MODEL that its latest try went to. DSH's log never names a spare. @type {string | undefined} */
  model
  /** What the request has cost, should it fail. */
  meter = new Meter()
  /** The same two for a summary. @type {string | undefined} */
  summaryModel
  /** Until DSH has logged its usage. @type {Meter | undefined} */
  summaryMeter
  /** How much of its latest whole request the provider read from its cache, from 0 to 1. */
  cachedShare = 0

  // Its turn.

  inRound = false
  /** What the person last said, or the goal's objective once a round has begun. */
  asked = ''
  hitLimit = false
  spokenToSinceLimit = false
  /** Whether its latest response did. */
  madeCalls = false
  /** Whether the plugin ended it. */
  held = false
  /** Whether another plugin did. Like `held`, it lasts until DSH's goal has reacted. */
  cancelledByPlugin = false
  /** Whether the person gave it up, or dismissed its end. */
  abandoned = false
  /** How the latest one ended. @type {{ reason: Packet, at: number, leftToPerson: boolean, jobs?: boolean, goal?: string } | undefined} */
  end
  /** Notices that wait for a moment at which appending is safe. @type {Packet[]} */
  notices = []
  /** The latest events that a fold may take out, by number. @type {Map<number, SessionEvent>} */
  foldable = new Map()

  // Its goal.

  /** The id of a goal that was running when trouble came. @type {string | undefined} */
  haltedGoal
  /** Whether that trouble was a pause of ours. */
  haltedByPause = false
  /** Whether the goal has changed since the last step. */
  goalChanged = false
  /** How many rounds it had at first, once it has been given more. @type {number | undefined} */
  roundsAtFirst
  /** When to re-arm it. @type {'now' | 'next-step' | 'turn-end' | undefined} */
  rearmAt
  /** The person has set a goal going, which lifts a pause as their message would. */
  personActed = false

  // What the app has left in its care.

  memo = ''
  lastWords = ''
  /** Whether it has taken a step since. */
  movedOn = false
  /** The link's mark when a call or a job of its family last ended. */
  workedAt = 0

  /** @param {Agent} agent @param {Link} link */
  constructor(agent, link) {
    this.agent = agent
    this.link = link
  }

  get isSubagent() {
    return this.agent.session.header.origin === 'subagent'
  }

  /** @param {Packet} packet */
  send(packet) {
    this.link.send(this.addressed(packet))
  }

  /** @param {Packet} packet */
  sendNow(packet) {
    this.link.sendNow(this.addressed(packet))
  }

  /** @param {Packet} packet */
  ask(packet) {
    return this.link.ask(this.addressed(packet))
  }

  describe() {
    const { id, session: { header } } = this.agent
    this.described = true
    this.link.send({
      type: 'agent',
      agent: id,
      loaded: this.loaded,
      foundAt: this.foundAt,
      parent: this.isSubagent ? header.parentSession : undefined,
      cwd: header.cwd,
      format: header.version,
      archived: this.archived || undefined,
      title: this.job ?? this.title ?? this.objective,
      attended: this.attended,
      headless: this.headless,
      turn: this.turn,
      step: this.step,
    })
  }

  /** @param {Packet} packet */
  addressed(packet) {
    if (!this.described) this.describe()
    packet.agent = this.agent.id
    return packet
  }
}
