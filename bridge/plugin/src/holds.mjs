// Holds the subagents beneath a paused agent, and a paused subagent itself. They wait, since a refused step would end them.
/** @import { Agents } from './agents.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Context, Message, Packet } from './types.js' */
import { OWN_CUT } from './cancels.mjs'
import { byPerson, isTyped } from './messages.mjs'
import { attempt, isDelay, listen } from './support.mjs'

/** How often a subagent that waits looks for the app, within the time for which a hold outlasts it. */
const LOOKS = 10

/** @param {Context} ctx @param {Agents} agents */
export function holdFamilies(ctx, agents) {
  agents.onOrder('hold', (tracked, { action, ms }) => {
    const hold = ['wait', 'end'].includes(action) && isDelay(ms) ? { action, ms } : undefined
    if (hold?.action === tracked.hold?.action) return
    tracked.hold = hold
    for (const member of agents.familyOf(tracked)) stir(member)
  })
  // Retries and summaries begin with no step.
  ctx.on('llm/stream', (options, next) => {
    const tracked = agents.find(options.sessionId)
    return tracked && attempt(() => holdOn(agents, tracked)) ? onceLetGo(agents, tracked, options.signal, next) : next()
  })
  listen(ctx, 'agent/inbox/inserted', ({ agent, message }) => {
    const tracked = agents.find(agent.id)
    if (!tracked || !byPerson(message)) return
    stir(tracked)
    // It may be in a call that waits for those whom it holds, and would then never come to the message.
    if (tracked.hold && tracked.startedCalls.length > 0 && agents.familyOf(tracked).length > 1) tracked.sendNow({ type: 'spoken-to' })
  })
}

/**
 * What a subagent is to do in place of a request, if anything.
 * @param {Agents} agents @param {Tracked} tracked @returns {Tracked['hold']}
 */
export function holdOn(agents, tracked) {
  if (!tracked.isSubagent || tracked.answersPerson) return undefined
  const { link } = agents
  const holds = agents.lineOf(tracked).flatMap(({ hold }) => hold && link.awayMs < hold.ms ? [hold] : [])
  return holds.find(({ action }) => action === 'end' && link.answering) ?? holds.find(({ action }) => action === 'wait')
}

/** @param {Agents} agents @param {Tracked} tracked @param {AbortSignal | undefined} signal */
export async function waitWhileHeld(agents, tracked, signal) {
  let hasWaited = false
  for (;;) {
    tracked.answersPerson ||= waitingMessages(tracked).some(isTyped)
    const hold = holdOn(agents, tracked)
    if (hold?.action !== 'wait' || signal?.aborted) break
    hasWaited = true
    tracked.ask({ type: 'held', id: agents.link.newId() }).catch(() => {}) // which also finds out an app that is frozen
    await rest(tracked, hold.ms / LOOKS, signal)
  }
  if (hasWaited) tracked.send({ type: 'let-go' })
}

/**
 * Takes what the person has sent since a step began, so that this very step reads it.
 * @param {Tracked} tracked @returns {Message[]}
 */
export function claimPersonsMessages(tracked) {
  const { inbox } = tracked.agent
  if (!inbox || !waitingMessages(tracked).some(byPerson)) return []
  return inbox.claim(inbox.nextTurn.some(byPerson) ? 'next-turn' : 'next-step', tracked.turn)
}

/** @param {Agents} agents @param {Tracked} tracked @param {AbortSignal | undefined} signal @param {() => AsyncIterable<Packet>} request */
async function * onceLetGo(agents, tracked, signal, request) {
  await waitWhileHeld(agents, tracked, signal).catch(() => {})
  attempt(() => {
    if (holdOn(agents, tracked)?.action !== 'end') return
    tracked.held = true
    tracked.agent.cancel(OWN_CUT, { keepInbox: true })
  })
  yield * request()
}

/** @param {Tracked} tracked */
const waitingMessages = ({ agent: { inbox } }) => [...inbox?.nextTurn ?? [], ...inbox?.nextStep ?? []]

/** @param {Tracked} tracked */
function stir(tracked) {
  for (const wake of tracked.sleepers) wake()
}

/** Until the time is up, or the agent is stirred or stopped. @param {Tracked} tracked @param {number} ms @param {AbortSignal | undefined} signal */
function rest(tracked, ms, signal) {
  return new Promise(resolve => {
    const wake = () => {
      clearTimeout(timer)
      signal?.removeEventListener('abort', wake)
      tracked.sleepers.delete(wake)
      resolve(undefined)
    }
    const timer = setTimeout(wake, ms)
    signal?.addEventListener('abort', wake)
    tracked.sleepers.add(wake)
  })
}
