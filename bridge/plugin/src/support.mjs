/** @import { Context, Session, SessionEvent } from './types.js' */
import { createHash } from 'node:crypto'

export const name = 'dsh-unstuck'

const MAX_TIMER_MS = 2 ** 31 - 1

/** An uncaught error would end DSH. @template T @param {() => T} work */
export function attempt(work) {
  try {
    return work()
  } catch {
    return undefined
  }
}

/**
 * Listens to an event that DSH does not wait for.
 * @param {Context} ctx @param {string} event @param {(...args: any[]) => unknown} listener @param {{ prepend: boolean }} [options]
 */
export function listen(ctx, event, listener, options) {
  ctx.on(event, (...args) => { attempt(() => listener(...args)) }, options)
}

/**
 * Takes the place that a plugin has when it is loaded into a running DSH. At DSH's start its own plugins load after ours,
 * and have done so by the time that an agent runs.
 * @param {Context} ctx @param {string} event @param {(...args: any[]) => unknown} listener
 */
export function listenLast(ctx, event, listener) {
  const leaveFirstPlace = ctx.on(event, listener)
  const stopWaiting = ctx.on('agent/status', () => attempt(() => {
    stopWaiting()
    leaveFirstPlace()
    ctx.on(event, listener)
  }))
}

/** Runs once every listener has heard the current event. @param {() => unknown} work */
export const afterEvent = work => queueMicrotask(() => attempt(work))

/** @param {string | Buffer} data */
export const digest = data => createHash('sha256').update(data).digest('hex').slice(0, 12)

/** @param {any} ms @returns {ms is number} */
export const isDelay = ms => Number.isInteger(ms) && ms >= 0 && ms <= MAX_TIMER_MS

/** @param {unknown} value @returns {value is string} */
export const isText = value => typeof value === 'string' && value !== ''

/** All that a loaded session has logged. @param {Session} session @returns {readonly SessionEvent[]} */
export const eventsOf = session => session.snapshotEvents?.() ?? session.events ?? [] // DSH 0.2, 0.1
