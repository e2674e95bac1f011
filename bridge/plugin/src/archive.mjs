// Tells the app which sessions the person has archived in DSH Web, which refuses their steps.
/** @import { Agents } from './agents.mjs' */
/** @import { Context } from './types.js' */
import { attempt, listen } from './support.mjs'

/** @param {Context} ctx @param {string} id */
export const isArchived = (ctx, id) => attempt(() => ctx.get('workspaceRegistry').archivedSessionIds.includes(id)) === true

/** @param {Context} ctx @param {Agents} agents */
export function reportArchiving(ctx, agents) {
  listen(ctx, 'domain/changed', ({ domain }) => {
    if (domain === 'workspace') setImmediate(() => attempt(() => tellChanges(ctx, agents))) // the registry has yet to take the change
  })
}

/** @param {Context} ctx @param {Agents} agents */
function tellChanges(ctx, agents) {
  for (const tracked of agents.all()) {
    if (tracked.archived === isArchived(ctx, tracked.agent.id)) continue
    tracked.archived = !tracked.archived
    tracked.describe()
  }
}
