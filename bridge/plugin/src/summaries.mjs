// DSH's request for a summary of a full context has no retry of its own, and no cost in the log unless it succeeds.
// This gives it those of any other request.
/** @import { Agents } from './agents.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Context, Packet, RequestError } from './types.js' */
import { showShortAnswer, textOf } from './answers.mjs'
import { billUnloggedSummary } from './costs.mjs'
import { waitWhileHeld } from './holds.mjs'
import { Meter, modelName } from './meter.mjs'
import { ModelRequest } from './request.mjs'
import { answerFailure } from './retries.mjs'
import { attempt, isText } from './support.mjs'

/** @param {Context} ctx @param {Agents} agents */
export function watchSummaries(ctx, agents) {
  ctx.on('llm/stream', (options, next) => {
    const tracked = options.purpose === 'compaction' ? agents.find(options.sessionId) : undefined
    if (tracked) tracked.summaryModel = modelName(options)
    if (!tracked || tracked.request?.isSummary) return next() // the request that `summarize` makes comes by here too
    const mayRetry = tracked.droppable && tracked.agent.status === 'running' && agents.link.answering
    return mayRetry ? summarize(ctx, agents, tracked, options) : metered(tracked, next())
  })
}

/** @param {Tracked} tracked @param {AsyncIterable<Packet>} chunks */
async function * metered(tracked, chunks) {
  const meter = tracked.summaryMeter = new Meter()
  for await (const chunk of chunks) {
    attempt(() => meter.note(chunk))
    yield chunk
  }
}

/**
 * Nobody reads a summary as it streams, so DSH is given only the last try.
 * @param {Context} ctx @param {Agents} agents @param {Tracked} tracked @param {Packet} options
 */
async function * summarize(ctx, agents, tracked, options) {
  for (let asked = options; ;) {
    const request = tracked.request = new ModelRequest(tracked, asked)
    const chunks = []
    try {
      for await (const chunk of metered(tracked, showShortAnswer(tracked, options, request.relay(ctx)))) {
        if (chunk.type !== 'finish') request.noteToken()
        chunks.push(chunk)
      }
    } finally {
      request.end()
    }
    const failure = failureOf(chunks)
    if (!failure) return yield * chunks

    attempt(() => billUnloggedSummary(ctx, agents, tracked))
    const { agent, turn, step } = tracked
    const payload = { agent, turn, step, provider: options.provider, failure, signal: options.signal }
    if (await answerFailure(agents, payload, request).catch(() => 'pass') !== 'elapsed') return yield * chunks
    await waitWhileHeld(agents, tracked, options.signal).catch(() => {}) // or the wait would count as the next try's silence
    asked = attempt(() => withNotices(options, request.notices)) ?? asked
  }
}

/** DSH also throws away a summary that is cut or has no text. @param {Packet[]} chunks @returns {RequestError['failure'] | undefined} */
function failureOf(chunks) {
  const { kind, failure } = chunks.at(-1)?.reason ?? {}
  if (kind === 'error') return failure
  const isBlank = !chunks.some(chunk => textOf(chunk).trim() || chunk.block?.type === 'text' && chunk.block.text?.trim())
  return kind === 'max-tokens' || isBlank && kind !== 'aborted' ? { code: 'UNSTUCK_NO_SUMMARY', message: 'The summary was cut off or blank.' } : undefined
}

/** They go at the end of DSH's instruction, in this request alone. @param {Packet} options @param {Packet[] | undefined} notices */
function withNotices(options, notices) {
  if (!notices) return undefined
  const instruction = options.messages.at(-1)
  const text = [...instruction.content, ...notices].map(part => part.text).filter(isText).join('\n\n')
  return { ...options, messages: [...options.messages.slice(0, -1), { ...instruction, content: [{ type: 'text', text }] }] }
}
