// Asks the app about a failed model request, and waits as it orders.
/** @import { Agents } from './agents.mjs' */
/** @import { ModelRequest } from './request.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Context, Packet, RequestError } from './types.js' */
import { addToFamily } from './costs.mjs'
import { appendNotices, byPerson } from './messages.mjs'
import { Meter } from './meter.mjs'
import { showCountdown } from './rows.mjs'
import { endRequest } from './streams.mjs'
import { attempt, isDelay, isText, listen } from './support.mjs'
import { Wait } from './wait.mjs'

/** @param {Context} ctx @param {Agents} agents */
export function paceRetries(ctx, agents) {
  ctx.on('agent/request-error', async (payload, next) => {
    const request = attempt(() => endStepsRequest(agents.track(payload.agent)))
    let how = await answerFailure(agents, payload, request).catch(() => 'pass')
    if (how === 'offer' || how === 'compact') {
      const action = await handOn(payload, how, next)
      if (action?.kind === 'retry') return action
      how = await answerFailure(agents, payload, request, true).catch(() => 'pass')
      return how === 'elapsed' ? { kind: 'retry' } : action
    }
    if (how === 'elapsed') return { kind: 'retry' }
    return how === 'fail' ? handOn(payload, how, next) : next()
  }, { prepend: true })

  agents.onOrder('order', (tracked, order) => {
    if (tracked.wait && isText(order.log)) agents.link.log(order.log)
    tracked.wait?.obey(order)
  })
  agents.onConnect(tracked => tracked.wait?.remind())
  listen(ctx, 'agent/inbox/inserted', ({ agent, message }) => {
    if (byPerson(message)) agents.find(agent.id)?.wait?.hurry()
  })
}

/** @param {Tracked} tracked */
function endStepsRequest(tracked) {
  const { request } = tracked
  endRequest(tracked)
  tracked.expectsRequest = true // whoever retries
  tracked.answersPerson = false
  return request
}

/**
 * Lets the listeners after ours see a failure. Without a policy DSH's own retry stands aside, and model-fallback plugins
 * still get their turn.
 * @param {RequestError} payload @param {string} how @param {() => Promise<Packet | undefined>} next
 */
async function handOn(payload, how, next) {
  const { failure } = payload
  attempt(() => {
    payload.retryPolicy = undefined
    if (how === 'compact') payload.failure = { ...failure, code: 'CONTEXT_WINDOW_EXCEEDED' }
  })
  try {
    return await next()
  } finally {
    attempt(() => { payload.failure = failure })
  }
}

/**
 * @param {Agents} agents @param {RequestError} payload @param {ModelRequest | undefined} request the one that failed
 * @param {boolean} [declined] whether it has been handed on already, in vain
 * @returns {Promise<string>} as Wait.ended
 */
export async function answerFailure(agents, payload, request, declined) {
  const tracked = agents.track(payload.agent)
  const drop = request?.dropped
  const { meter: { usage }, model: billedTo } = tracked
  tracked.meter = new Meter()
  addToFamily(agents, tracked, billedTo, { usage })
  const asksAgain = drop?.again === true && drop.code === payload.failure.code
  if (payload.signal?.aborted || asksAgain || !agents.link.answering) {
    if (usage) tracked.send({ type: 'billed', usage, billedTo })
    if (asksAgain && !payload.signal?.aborted) return askAgain(tracked, payload, drop, request)
    tracked.spare = undefined
    return 'pass'
  }

  const failure = { ...describeFailure(agents.link.newId(), payload, request), declined }
  if (request?.isSummary && tracked.verdict) Object.assign(failure, { optional: true }) // DSH asks for it ahead of a step
  const wait = new Wait(tracked, failure, payload.signal)
  /** @type {(() => void) | undefined} */
  let endCountdown
  if (!request?.isSummary) wait.onStart = order => { endCountdown = showCountdown(tracked, payload, order.ms, order.of) }
  tracked.ask({ ...failure, report: tracked.report, usage, billedTo }).then(answer => {
    if (answer?.type !== 'order' || answer.agent !== payload.agent.id) wait.end('missed')
  }).catch(() => {})

  const how = await wait.ended
  if (how === 'elapsed') {
    endCountdown?.()
    if (request?.isSummary) request.notices = wait.order?.notices // DSH throws a summary away if the session has changed
    else if (wait.order?.notices) appendNotices(tracked, wait.order.notices)
  }
  if (how !== 'compact') tracked.spare = how === 'elapsed' && isText(wait.order?.spare) ? wait.order.spare : undefined
  return how
}

/**
 * The order to drop a request came with all that follows it, so no turn fails for want of the app.
 * @param {Tracked} tracked @param {RequestError} payload @param {Packet} drop @param {ModelRequest | undefined} request
 */
function askAgain(tracked, payload, drop, request) {
  tracked.send({ type: 'dropped' })
  if (isDelay(drop.silenceMs)) tracked.silenceMs = drop.silenceMs
  if (isText(drop.spare)) tracked.spare = drop.spare
  if (drop.own === true) tracked.spare = undefined
  if (request?.isSummary) return 'elapsed'
  showCountdown(tracked, payload, 0, drop.of)?.() // which also clears the dropped text from DSH's chat
  appendNotices(tracked, drop.notices)
  return 'elapsed'
}

/** @param {number} id @param {RequestError} payload @param {ModelRequest | undefined} request */
function describeFailure(id, { turn, step, provider, failure, retryPolicy }, request) {
  return {
    type: 'failure',
    id,
    turn,
    step,
    provider: request?.spare ?? provider,
    model: request?.model,
    summary: request?.isSummary || undefined,
    worked: request?.followsAnswer || undefined,
    code: failure.code,
    status: failure.status,
    text: failure.message,
    retryAfterMs: failure.providerRetryAfterMs,
    policy: retryPolicy?.mode,
  }
}
