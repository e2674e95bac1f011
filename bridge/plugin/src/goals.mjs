// DSH halts a goal when a turn dies or is refused. This remembers which goal that was, so that it can be re-armed.
/** @import { Agents } from './agents.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Context, Packet } from './types.js' */
import { isByPlugin } from './cancels.mjs'
import { afterEvent, attempt, listen } from './support.mjs'

/** @param {Context} ctx @param {Agents} agents */
export function followGoals(ctx, agents) {
  // Ahead of DSH's own listener, which disarms the goal.
  listen(ctx, 'agent/error', ({ agent }) => noteHalt(ctx, agents.track(agent)), { prepend: true })
  listen(ctx, 'goal/changed', ({ agent, change }) => goalChanged(agents.track(agent), change))
  agents.onEvent(['turn/end'], (tracked, { data }) => {
    tracked.cancelledByPlugin = isByPlugin(data.reason.reason)
    if (tracked.cancelledByPlugin) {
      tracked.rearmAt = undefined
      noteHalt(ctx, tracked)
    }
    if (tracked.rearmAt !== 'turn-end') return
    if (data.reason.kind === 'max-tokens') afterEvent(() => rearm(ctx, tracked))
    else forgetHalt(tracked) // the person's stop came first
  })
}

/** @param {Context} ctx @param {Tracked} tracked @returns {Packet | undefined} */
export const goalOf = (ctx, tracked) => attempt(() => ctx.get('goals').get(tracked.agent))

/** @param {Packet | undefined} goal */
const isRunning = goal => goal?.phase === 'active' && goal.activation === 'armed'

/** Call it just before trouble halts the goal. @param {Context} ctx @param {Tracked} tracked */
export function noteHalt(ctx, tracked) {
  const goal = goalOf(ctx, tracked)
  if (!isRunning(goal) || tracked.abandoned) return
  tracked.haltedGoal = goal?.id
  tracked.haltedByPause = tracked.held
}

/**
 * A pause of ours ends with any word of the person's, so that the goal goes on as it would have. After other trouble
 * their message may be about something else.
 * @param {Tracked} tracked
 */
export const rearmsForPerson = tracked => tracked.rearmAt === 'next-step' || tracked.haltedByPause

/** A goal that cannot be re-armed stays halted. @param {Context} ctx @param {Tracked} tracked @returns {boolean} whether it was */
export function rearm(ctx, tracked) {
  const goal = goalOf(ctx, tracked)
  const isHalted = goal !== undefined && goal.id === tracked.haltedGoal && !isRunning(goal)
  const resumed = isHalted && attempt(() => ctx.get('goals').resume(tracked.agent, { id: goal.id, revision: goal.revision }) ?? true)
  forgetHalt(tracked)
  if (isHalted && !resumed) tracked.haltedGoal = goal.id
  return Boolean(resumed)
}

/** For a halted goal that has none left, as many rounds again. @param {Context} ctx @param {Tracked} tracked */
export function addRounds(ctx, tracked) {
  const goal = goalOf(ctx, tracked)
  if (!goal || goal.id !== tracked.haltedGoal || !(goal.roundsStarted >= goal.maxGoalRounds)) return
  tracked.roundsAtFirst ??= goal.maxGoalRounds
  const maxGoalRounds = goal.roundsStarted + tracked.roundsAtFirst
  attempt(() => ctx.get('goals').edit(tracked.agent, { id: goal.id, revision: goal.revision }, { maxGoalRounds }))
}

/** DSH names a session after a person's first message, and ours says nothing of the work. @param {Context} ctx @param {Tracked} tracked */
export function nameAfterGoal(ctx, { agent, title, objective }) {
  if (objective && !title) attempt(() => ctx.get('sessionTitle').rename(agent.session, objective))
}

/** @param {Tracked} tracked */
export function forgetHalt(tracked) {
  tracked.haltedGoal = undefined
  tracked.haltedByPause = false
  tracked.rearmAt = undefined
}

/** The goal that is running, or that a step is about to re-arm. @param {Context} ctx @param {Tracked} tracked @param {boolean} person */
export function goalIdAtStep(ctx, tracked, person) {
  const goal = goalOf(ctx, tracked)
  tracked.goalChanged = false
  return isRunning(goal) || person && rearmsForPerson(tracked) && goal?.id === tracked.haltedGoal ? goal?.id : undefined
}

/** @param {Context} ctx @param {Tracked} tracked @returns {{ state?: string, reason?: string }} */
export function describeGoal(ctx, tracked) {
  const goal = goalOf(ctx, tracked)
  if (isRunning(goal)) return { state: 'running' } // after a refused step, until its next round is refused too
  if (goal?.phase === 'complete') return { state: 'complete' }
  if (!tracked.haltedGoal) return {}
  const { code, message } = goal?.blockedReason ?? {}
  if (code === 'round-limit') return { state: 'out-of-rounds' }
  return code === 'model-reported' ? { state: 'blocked', reason: message } : { state: 'halted' }
}

/** @param {Tracked} tracked @param {Packet} change */
function goalChanged(tracked, { operation, goal }) {
  if (goal && goal.objective !== tracked.objective) {
    tracked.objective = goal.objective
    tracked.described = false
  }
  if (operation === 'complete') tracked.send({ type: 'goal-met' })
  if (operation === 'create') tracked.roundsAtFirst = undefined
  tracked.goalChanged = true
  tracked.wait?.endGap()

  const isOwnRearm = operation === 'resume' && tracked.rearmAt !== undefined
  const followsTrouble = (tracked.held || tracked.cancelledByPlugin) && (operation === 'pause' || operation === 'block')
  if (operation === 'edit' || isOwnRearm || followsTrouble) return
  if (tracked.haltedGoal && (operation === 'pause' || operation === 'clear')) {
    tracked.abandoned ||= tracked.agent.status === 'idle'
    tracked.sendNow({ type: 'goal-left', cleared: operation === 'clear' })
  }
  forgetHalt(tracked)
  if (operation === 'block' && !tracked.abandoned) tracked.haltedGoal = goal.id
  // A model can do these only within a turn.
  tracked.personActed = tracked.agent.status === 'idle' && (operation === 'create' || operation === 'resume')
}
