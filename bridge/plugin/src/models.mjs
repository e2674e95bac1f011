// Tells the app which models DSH knows, for the choice of a spare.
/** @import { Agents } from './agents.mjs' */
/** @import { Context, Packet } from './types.js' */

const MAX_MODELS = 500

/** @param {Context} ctx @param {Agents} agents */
export function reportModels(ctx, agents) {
  agents.onEachConnection(() => {
    listModels(ctx).then(models => agents.link.send({ type: 'models', models })).catch(() => {})
  })
}

/** @param {Context} ctx @returns {Promise<string[]>} */
async function listModels(ctx) {
  await ctx.get('loader').await()
  const llm = ctx.get('llm')
  /** @type {Packet[][]} */
  const lists = await Promise.all(llm.listProviders().map((/** @type {Packet} */ { id }) => llm.listModels(id).catch(() => [])))
  return lists.flat().slice(0, MAX_MODELS).map(model => `${model.provider}/${model.id}`)
}
