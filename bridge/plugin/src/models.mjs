// Tells the app which models DSH knows, for the choice of a spare.
/** @import { Agents } from './agents.mjs' */
/** @import { Context, Packet } from './types.js' */
import { listen } from './support.mjs'

const MAX_MODELS = 500

/** @param {Context} ctx @param {Agents} agents */
export function reportModels(ctx, agents) {
  let changes = 0
  async function report() {
    const change = ++changes
    await ctx.get('loader').await()
    if (change !== changes) return // DSH adds its providers one by one
    const models = await listModels(ctx)
    if (change === changes) agents.link.send({ type: 'models', models })
  }
  agents.onEachConnection(() => report().catch(() => {}))
  listen(ctx, 'llm/adapters-updated', () => agents.link.isOpen && report().catch(() => {}))
}

/** @param {Context} ctx @returns {Promise<string[]>} */
async function listModels(ctx) {
  const llm = ctx.get('llm')
  /** @type {Packet[][]} */
  const lists = await Promise.all(llm.listProviders().map((/** @type {Packet} */ { id }) => llm.listModels(id).catch(() => [])))
  return lists.flat().slice(0, MAX_MODELS).map(model => `${model.provider}/${model.id}`)
}
