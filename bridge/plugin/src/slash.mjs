/** @import { Agents } from './agents.mjs' */
/** @import { Agent, Context } from './types.js' */
import { appIsAway } from './away.mjs'
import { pageLanguage } from './page.mjs'
import { attempt } from './support.mjs'

/** Switching the mode writes to disk, and no agent waits for it. */
const SLASH_MS = 5000

/** @param {Context} ctx @param {Agents} agents */
export function addSlashCommand(ctx, { link }) {
  /** @param {{ agent?: Agent, rawInput: string }} invocation */
  async function handler({ agent, rawInput }) {
    const question = { type: 'slash', id: link.newId(), agent: agent?.id, cwd: agent?.session.header.cwd, text: rawInput, language: pageLanguage }
    const answer = await link.ask(question, SLASH_MS)
    if (typeof answer?.text === 'string') return { kind: answer.ok ? 'success' : 'error', text: answer.text }
    return { kind: 'error', text: appIsAway(pageLanguage) }
  }

  ctx.inject(['commands'], ({ commands }) => attempt(() => commands.register({
    name: 'unstuck',
    description: 'Show what Unstuck is doing, switch its mode, or get this agent going',
    input: { hint: '[observe|pause|recover|here MODE|resume|retry|allow]' },
    handler,
  })))
}
