// Watches a step's model request for silence, and cuts or drops it on the app's order.
/** @import { Agents } from './agents.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Context, Packet } from './types.js' */
import { showShortAnswer } from './answers.mjs'
import { OWN_CUT } from './cancels.mjs'
import { noteHalt } from './goals.mjs'
import { keepNotices, noticeMessage } from './messages.mjs'
import { Meter, modelName } from './meter.mjs'
import { ModelRequest } from './request.mjs'
import { attempt, isDelay, isText } from './support.mjs'

/** @param {Context} ctx @param {Agents} agents */
export function watchStreams(ctx, agents) {
  ctx.on('llm/stream', (options, next) => {
    const tracked = attempt(() => beginRequest(agents, options))
    if (!tracked) return next()
    const { request } = tracked
    const canBeDropped = tracked.droppable || request?.spare
    const chunks = (canBeDropped ? attempt(() => request?.relay(ctx)) : undefined) ?? next()
    return tracked.short > 0 ? showShortAnswer(tracked, options, chunks) : chunks
  })
  agents.onEvent(['assistant/message', 'step/end'], tracked => {
    endRequest(tracked)
    tracked.expectsRequest = false
  })
  agents.onConnect(tracked => tracked.request?.remind())
  ctx.effect(() => () => {
    for (const tracked of agents.all()) endRequest(tracked)
  })

  agents.onOrder('watch', (tracked, { silenceMs }) => watchForSilence(tracked, silenceMs))
  agents.onOrder('cut', (tracked, order) => {
    if (tracked.streaming && isCurrent(tracked, order)) cut(ctx, tracked, order)
  })
  agents.onOrder('drop', (tracked, order) => {
    if (isCurrent(tracked, order) && isText(order.code) && isText(order.text)) tracked.request?.drop(order)
  })
}

/** For a step that began with no answer from the app. @param {Tracked} tracked @param {unknown} silenceMs */
export function watchForSilence(tracked, silenceMs) {
  if (!isDelay(silenceMs) || tracked.silenceMs > 0) return
  tracked.silenceMs = silenceMs
  tracked.request?.watch()
}

/** @param {Tracked} tracked */
export function endRequest(tracked) {
  tracked.request?.end()
  tracked.streaming = false
}

/** @param {Tracked} tracked @param {Packet} order */
const isCurrent = (tracked, { turn, step }) => turn === tracked.turn && step === tracked.step

/** @param {Context} ctx @param {Tracked} tracked @param {Packet} order */
function cut(ctx, tracked, order) {
  tracked.streaming = false
  // A subagent that is to wait for the person needs a turn to wait in, or DSH would settle it.
  const opener = order.waits === true && noticeMessage(tracked.agent.session, order.notices?.at(-1))
  tracked.held = !opener
  keepNotices(tracked, opener ? order.notices.slice(0, -1) : order.notices)
  noteHalt(ctx, tracked)
  tracked.agent.cancel(OWN_CUT, { keepInbox: true })
  if (opener) tracked.agent.followup(opener)
}

/**
 * @param {Agents} agents @param {Packet} options
 * @returns {Tracked | undefined} the agent, if this is its step's request
 */
function beginRequest(agents, options) {
  const tracked = agents.find(options.sessionId)
  if (!tracked || options.purpose) return undefined
  tracked.model = modelName(options)
  if (!tracked.expectsRequest) return undefined
  tracked.expectsRequest = false // so that a relayed request, which comes by here too, is let through
  tracked.meter = new Meter()
  tracked.request = new ModelRequest(tracked, options)
  return tracked
}
