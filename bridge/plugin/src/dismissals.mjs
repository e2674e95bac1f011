// Stops a family whose pause the person has dismissed.
/** @import { Agents } from './agents.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Message } from './types.js' */
import { PERSONS_STOP } from './cancels.mjs'
import { byPerson, bySchedule } from './messages.mjs'
import { attempt } from './support.mjs'

/** As the person's stop in DSH does, since it was they who asked. @param {Agents} agents @param {Tracked} head */
export function stopFamily(agents, head) {
  for (const tracked of agents.familyOf(head)) {
    if (tracked !== head) agents.lineOf(tracked).at(-2)?.stoppedChildren.add(tracked.agent.id)
    if (tracked.agent.status !== 'running') continue
    tracked.held ||= tracked.isSubagent // so that its inbox is emptied, and it settles
    attempt(() => tracked.agent.cancel(PERSONS_STOP, { keepInbox: true }))
  }
}

/**
 * Whether DSH wakes the agent to tell it of that stop, which would set the work going again.
 * @param {Tracked} tracked @param {Message[]} messages of a step
 */
export function takeStoppedChildren({ stoppedChildren }, messages) {
  const settled = messages.filter(({ source }) => source?.kind === 'subagent-settled' && stoppedChildren.delete(String(source.senderSessionId)))
  return settled.length > 0 && !messages.some(message => byPerson(message) || bySchedule(message))
}
