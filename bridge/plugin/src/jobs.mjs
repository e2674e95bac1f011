// Names a subagent by its parent's description of the job.
/** @import { Agents } from './agents.mjs' */
/** @import { Context, Session } from './types.js' */
import { eventsOf, listen } from './support.mjs'

/** @param {Context} ctx @param {Agents} agents */
export function nameJobs(ctx, agents) {
  // The log of a workflow's subagent has only its number.
  listen(ctx, 'workflow/agent-start', (_, { childId, label }) => {
    const tracked = agents.track(ctx.get('agents').get(childId))
    tracked.job = label
    tracked.described = false
  })
  agents.onEvent(['subagent/descriptor'], (tracked, { data }) => {
    tracked.job ??= data.label
    tracked.described = false
  })
}

/** A fork's log has those of its ancestors first. @param {Session} session @returns {string | undefined} */
export function loggedJob(session) {
  if (session.header.origin !== 'subagent') return undefined
  return eventsOf(session).findLast(event => event.type === 'subagent/descriptor')?.data.label
}
