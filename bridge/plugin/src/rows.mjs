// DSH's own countdown row, for our retries. DSH 0.2 refuses a whole session in which these are misnumbered.
/** @import { Tracked } from './tracked.mjs' */
/** @import { Chain, RequestError } from './types.js' */
import { randomUUID } from 'node:crypto'
import { isWritable } from './messages.mjs'
import { attempt, isText, name } from './support.mjs'

/**
 * @param {Tracked} tracked @param {RequestError} payload @param {number} delayMs
 * @param {any} maxRetries absent when only time limits the retries, which DSH then counts with no total
 * @returns {(() => void) | undefined} what shows that the retry has begun
 */
export function showCountdown(tracked, { turn, step, provider, failure }, delayMs, maxRetries) {
  const { session } = tracked.agent
  const hasTotal = maxRetries !== undefined
  if (hasTotal && !(Number.isSafeInteger(maxRetries) && maxRetries > 0)) return undefined
  if (!isText(failure.code) || !isText(failure.message) || !isWritable(session)) return undefined

  const limit = hasTotal ? { mode: 'normal', maxRetries } : { mode: 'always' }
  const chain = chainFor(tracked, JSON.stringify([turn, step, provider, maxRetries]), maxRetries ?? Infinity)
  const { retryId } = chain
  const retry = chain.length + 1
  // A key of its own keeps each chain clear of DSH's numbering, and of one begun before the plugin was reloaded.
  const policyKey = `${name}:${retryId}`
  return attempt(() => {
    session.append('llm/retry', { retryId, turn, step, provider, ...limit, policyKey, retry, delayMs, failure })
    chain.length = retry
    return () => attempt(() => session.append('llm/retry-started', { retryId, turn, step, retry }))
  })
}

/** @param {Tracked} tracked @param {string} key @param {number} maxRetries @returns {Chain} */
function chainFor(tracked, key, maxRetries) {
  if (tracked.chain?.key !== key || tracked.chain.length >= maxRetries) tracked.chain = { key, retryId: randomUUID(), length: 0 }
  return tracked.chain
}
