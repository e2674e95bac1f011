// DSH's request for a summary of a full context has no retry of its own. This gives it those of any other request.
/** @import { Agents } from './agents.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Context, Packet } from './types.js' */
import { ModelRequest } from './request.mjs'
import { answerFailure } from './retries.mjs'
import { attempt } from './support.mjs'

/** @param {Context} ctx @param {Agents} agents */
export function retrySummaries(ctx, agents) {
  ctx.on('llm/stream', (options, next) => attempt(() => takeOver(ctx, agents, options)) ?? next())
}

/** @param {Context} ctx @param {Agents} agents @param {Packet} options */
function takeOver(ctx, agents, options) {
  const tracked = options.purpose === 'compaction' ? agents.find(options.sessionId) : undefined
  const isOurs = tracked?.request?.isSummary // the call below comes by here too
  if (!tracked?.droppable || tracked.agent.status !== 'running' || isOurs || !agents.link.answering) return undefined
  return summarize(ctx, agents, tracked, options)
}

/**
 * Nobody reads a summary as it streams, so DSH is given only the last try.
 * @param {Context} ctx @param {Agents} agents @param {Tracked} tracked @param {Packet} options
 */
async function * summarize(ctx, agents, tracked, options) {
  for (;;) {
    const request = tracked.request = new ModelRequest(tracked, options)
    const chunks = []
    try {
      for await (const chunk of request.relay(ctx)) {
        request.noteToken()
        chunks.push(chunk)
      }
    } finally {
      request.end()
    }
    const { kind, failure } = chunks.at(-1)?.reason ?? {}
    const { agent, turn, step } = tracked
    const payload = { agent, turn, step, provider: options.provider, failure, signal: options.signal }
    const how = kind === 'error' && await answerFailure(agents, payload, request).catch(() => 'pass')
    if (how !== 'elapsed') return yield * chunks
  }
}
