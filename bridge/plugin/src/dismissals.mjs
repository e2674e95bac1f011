// Stops a family whose pause the person has dismissed.
/** @import { Agents } from './agents.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Context, Message } from './types.js' */
import { workflowsOf } from './background.mjs'
import { PERSONS_STOP } from './cancels.mjs'
import { byPerson, byPlugin, bySchedule } from './messages.mjs'
import { attempt } from './support.mjs'

/** As the person's stop in DSH does, since it was they who asked. @param {Context} ctx @param {Agents} agents @param {Tracked} head */
export function stopFamily(ctx, agents, head) {
  for (const tracked of agents.familyOf(head)) {
    for (const id of workflowsOf(ctx, tracked.agent)) { // other jobs spend no tokens, and stay
      tracked.stopped.add(id)
      attempt(() => ctx.get('jobs').kill(id, tracked.agent.id, 'dismissed in Unstuck'))
    }
    if (tracked !== head) agents.lineOf(tracked).at(-2)?.stopped.add(tracked.agent.id)
    if (tracked.agent.status !== 'running') continue
    tracked.held ||= tracked.isSubagent // so that its inbox is emptied, and it settles
    attempt(() => tracked.agent.cancel(PERSONS_STOP, { keepInbox: true }))
  }
}

/**
 * Whether DSH wakes the agent to tell it of that stop, which would set the work going again.
 * @param {Tracked} tracked @param {Message[]} messages of a step
 */
export function takeStopNotices({ stopped }, messages) {
  const ended = [...stopped].filter(id => messages.some(message => tellsOfEnd(message, id)))
  for (const id of ended) stopped.delete(id)
  return ended.length > 0 && !messages.some(message => byPerson(message) || bySchedule(message))
}

/** @param {Message} message @param {string} id of a subagent or a job */
function tellsOfEnd(message, id) {
  if (byPlugin(message, 'tool-jobs')) return message.content.some(({ text }) => text?.includes(id))
  return message.source?.kind === 'subagent-settled' && message.source.senderSessionId === id
}
