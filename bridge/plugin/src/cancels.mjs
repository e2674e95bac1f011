// Who has cancelled a turn, by the cause that DSH gives.
/** @import { Packet } from './types.js' */

/** As dsh.CancelledByPlugin knows it. Frozen, or Node's fetch adds a stack to it and DSH fails to log the turn's end. */
export const OWN_CUT = Object.freeze({ kind: 'hook', reason: 'Unstuck cut a response that kept repeating' })

export const PERSONS_STOP = Object.freeze({ kind: 'user' })

/** Whether DSH did, in order to quit or to drop its agent. @param {Packet | undefined} cause */
export const isShutdown = cause => cause?.kind === 'disposed' || cause?.kind === 'parent'

/** Whether another plugin did, as DSH's own does on a sign-out. @param {Packet | undefined} cause */
export const isByPlugin = cause => cause?.kind === 'hook' && cause.reason !== OWN_CUT.reason
