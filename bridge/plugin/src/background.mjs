// An agent's jobs in the background: commands, and workflows, which start subagents by themselves.
/** @import { Agent, Context, Packet } from './types.js' */
import { attempt } from './support.mjs'

/** @param {Context} ctx @param {Agent} agent @returns {Packet[]} */
export function runningJobs(ctx, agent) {
  /** @type {Packet[]} */
  const jobs = attempt(() => ctx.get('jobs').list(agent.id)) ?? []
  return jobs.filter(({ owner, status }) => owner === agent.id && status === 'running')
}

/** The ids of those that are running. @param {Context} ctx @param {Agent} agent @returns {string[]} */
export function workflowsOf(ctx, agent) {
  return runningJobs(ctx, agent).filter(({ kind }) => kind === 'workflow').map(({ id }) => id)
}
