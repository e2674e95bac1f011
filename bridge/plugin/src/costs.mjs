// Counts what each family spends: what DSH logs, and an estimate for the tries that it has no usage for.
/** @import { Agents } from './agents.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Context, Packet, Spending } from './types.js' */
import { Meter } from './meter.mjs'
import { attempt } from './support.mjs'

const TOKEN_COUNTS = ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens']
const BYTES_PER_TOKEN = 4

/** @param {Context} ctx @param {Agents} agents */
export function countCosts(ctx, agents) {
  agents.onEvent(['assistant/message'], (tracked, { data }) => {
    addToFamily(agents, tracked, { usage: data.usage }) // the app has it from the response
    if (data.usage) tracked.cachedShare = cachedShare(data.usage)
    else if (data.interrupted) billEstimate(ctx, agents, tracked, tracked.meter)
    tracked.meter = new Meter()
  })
  agents.onEvent(['assistant/attempt'], tracked => {
    if (!tracked.meter.usage) billEstimate(ctx, agents, tracked, tracked.meter)
  })
  agents.onEvent(['compaction/summary'], (tracked, { data }) => {
    if (!data.usage) return
    tracked.summaryMeter = undefined
    bill(agents, tracked, { usage: data.usage })
  })
  agents.onEvent(['compaction/end'], tracked => billUnloggedSummary(ctx, agents, tracked))
}

/** For a summary that failed, or that DSH has thrown away. @param {Context} ctx @param {Agents} agents @param {Tracked} tracked */
export function billUnloggedSummary(ctx, agents, tracked) {
  const meter = tracked.summaryMeter
  tracked.summaryMeter = undefined
  if (meter?.usage) bill(agents, tracked, { estimate: meter.usage })
  else if (meter) billEstimate(ctx, agents, tracked, meter)
}

/** A subagent's cost is its family's. @param {Agents} agents @param {Tracked} tracked @param {Spending} spending */
export function addToFamily(agents, tracked, { usage, estimate }) {
  const top = agents.topOf(tracked)
  top.spent = { usage: sum(top.spent.usage, usage), estimate: sum(top.spent.estimate, estimate) }
}

/** @param {Agents} agents @param {Tracked} tracked @param {Spending} spending */
function bill(agents, tracked, spending) {
  addToFamily(agents, tracked, spending)
  tracked.send({ type: 'billed', ...spending, provider: tracked.spare })
}

/**
 * The context is as DSH measures it, and as much of it counts as cached as did in the latest whole response.
 * @param {Context} ctx @param {Agents} agents @param {Tracked} tracked @param {Meter} meter
 */
function billEstimate(ctx, agents, tracked, meter) {
  if (!meter.takenUp) return
  const context = attempt(() => ctx.get('tokenMeter').measure(tracked.agent.session).totalTokens) ?? 0
  const cacheReadTokens = Math.round(context * tracked.cachedShare)
  const outputTokens = Math.ceil(meter.bytes / BYTES_PER_TOKEN)
  bill(agents, tracked, { estimate: { inputTokens: context - cacheReadTokens, cacheReadTokens, outputTokens } })
}

/** @param {Packet} usage */
function cachedShare({ inputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0 }) {
  return cacheReadTokens / (inputTokens + cacheReadTokens + cacheWriteTokens) || 0
}

/** @param {Packet | undefined} total @param {Packet | undefined} more */
function sum(total, more) {
  if (!more) return total
  return Object.fromEntries(TOKEN_COUNTS.map(name => [name, (total?.[name] ?? 0) + (Number(more[name]) || 0)]))
}
