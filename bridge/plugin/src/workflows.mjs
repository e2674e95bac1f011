// A workflow in the background is a job of its agent's, which starts subagents by itself.
/** @import { Agent, Context, Packet } from './types.js' */
import { attempt } from './support.mjs'

/** The ids of those that are running. @param {Context} ctx @param {Agent} agent @returns {string[]} */
export function workflowsOf(ctx, agent) {
  /** @type {Packet[]} */
  const jobs = attempt(() => ctx.get('jobs').list(agent.id)) ?? []
  return jobs.filter(({ kind, owner, status }) => kind === 'workflow' && owner === agent.id && status === 'running').map(({ id }) => id)
}
