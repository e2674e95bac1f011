// Keeps the few facts from which an app that was away can still tell each run's start, end and cost.
/** @import { Agents } from './agents.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Context, Packet } from './types.js' */

const MAX_STARTS = 200

/** @param {Context} _ctx @param {Agents} agents */
export function tellWhatWasMissed(_ctx, agents) {
  agents.onConnect(tracked => {
    if (tracked.applied && tracked.memo) tracked.send({ type: 'applied', id: tracked.applied })
    if (tracked.starts.length === 0 && !tracked.memo) return
    const now = performance.now()
    const starts = tracked.starts.map(({ at, ...start }) => ({ ...start, agoMs: now - at }))
    tracked.send({ type: 'missed', starts, ...tracked.spent, movedOn: tracked.movedOn })
  })
}

/** Keeps a step if it is a person's, or the first that is seen of a goal or of the agent. @param {Tracked} tracked @param {Packet} step */
export function noteStep({ starts, spent, isSubagent }, step) {
  const latest = starts.at(-1)
  if (isSubagent || latest && !step.person && (!step.goalId || step.goalId === latest.goalId)) return
  starts.push({ ...step, ...spent, at: performance.now() })
  if (starts.length > MAX_STARTS) starts.shift()
}
