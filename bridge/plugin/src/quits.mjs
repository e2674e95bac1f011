// Tells the app how DSH ends: a connection that just closes is a crash.
/** @import { Agents } from './agents.mjs' */
/** @import { Context } from './types.js' */
import { attempt } from './support.mjs'

const REJECTION = 'unhandledRejection'

/** @param {Context} ctx @param {Agents} agents */
export function reportQuits(ctx, { link }) {
  ctx.effect(() => () => attempt(() => link.sendNow({ type: 'bye' })))
  if (process.listenerCount(REJECTION) === 0) return

  // DSH answers a rejection that nobody handles by shutting down in good order, which is still nobody's wish.
  const failing = (/** @type {unknown} */ error) => {
    attempt(() => link.sendNow({ type: 'failing' }))
    if (process.listenerCount(REJECTION) === 1) throw error // as Node does where nobody listens
  }
  ctx.effect(() => {
    process.prependListener(REJECTION, failing)
    return () => process.off(REJECTION, failing)
  })
}

/** Whether DSH has aborted a turn in order to quit or to drop its agent, and not for the person. @param {any} cause */
export const isShutdown = cause => cause?.kind === 'disposed' || cause?.kind === 'parent'
