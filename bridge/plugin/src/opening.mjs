// Loads the session of a run that an earlier DSH left unfinished, and sets it going on the app's order.
/** @import { Agents } from './agents.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Agent, Context, Packet } from './types.js' */
import { randomUUID } from 'node:crypto'
import { goalOf, rearm } from './goals.mjs'
import { appendNotices, noticeMessage } from './messages.mjs'
import { wasQuit } from './quitmarks.mjs'
import { attempt, isText } from './support.mjs'

/** @param {Context} ctx @param {Agents} agents */
export function openSessions(ctx, agents) {
  let latest = Promise.resolve() // one at a time, so that DSH stays quick for the person
  agents.onOrderForAny('open', order => {
    latest = latest.then(() => open(ctx, agents, order)).catch(() => agents.link.sendNow({ type: 'not-opened', agent: order.agent }))
  })
  agents.onOrder('halt-goal', (tracked, { goalId, byPause }) => {
    if (isText(goalId)) Object.assign(tracked, { haltedGoal: goalId, haltedByPause: byPause === true })
  })
  agents.onOrder('revive', (tracked, { notice }) => revive(ctx, tracked, notice))
}

/** @param {Context} ctx @param {Agents} agents @param {Packet} order */
async function open(ctx, agents, { agent: id, pid }) {
  // A DSH that is only out of the app's reach still writes to the session's log, and two writers would ruin it.
  if (pid > 0 && pid !== process.pid && isAlive(pid)) throw new Error('its DSH is still running')
  await ctx.get('loader')?.await()
  /** @type {Agent} */
  const agent = ctx.get('agents').get(id) ?? await load(ctx, id)
  const tracked = agents.track(agent)
  tracked.sendNow({ type: 'opened', end: lastEnd(agent), goal: goalOf(ctx, tracked)?.phase })
}

/** @param {Agent} agent @returns {string | undefined} */
function lastEnd({ id, session }) {
  const events = session.snapshotEvents?.() ?? session.events
  const end = events?.findLast(event => event.type === 'turn/end')?.data
  return end && wasQuit(id, end.turn) ? 'shut-down' : end?.reason.kind
}

/** The host loads it, so that it gets its preset. A headless DSH has no such host. @param {Context} ctx @param {string} id @returns {Promise<Agent>} */
async function load(ctx, id) {
  const controller = ctx.get('sessionController') // DSH 0.2
  if (controller) return (await controller.resolveAgent(id)).agent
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
