// Takes whole steps out of what the model is sent. The transcript keeps them. DSH checks none of this itself: a
// provider refuses a call without its result, and a person's message inside a range would be gone. And only the
// plugin sees what a compaction has left, so it is here that a result's last copy is kept.
/** @import { Tracked } from './tracked.mjs' */
/** @import { Context, Message, Packet, Session, SessionEvent } from './types.js' */
import { byPlugin, isModern, noticeMessage } from './messages.mjs'
import { answeredCall, callsIn } from './reporting.mjs'
import { attempt, name } from './support.mjs'

export const FOLDABLE_EVENTS = ['assistant/message', 'tool/result', 'user/message']

const MAX_FOLDABLE = 1500
/** Their messages speak of the repeats, and go with them. */
const LOOP_REMINDERS = [name, 'repeat-tool-reminder']

/** DSH 0.2 offers no lasting way to read an old event, so the latest are noted as they pass. @param {Tracked} tracked @param {SessionEvent} event */
export function noteFoldable({ foldable }, event) {
  foldable.set(event.seq, event)
  if (foldable.size <= MAX_FOLDABLE) return
  const [oldest] = foldable.keys()
  foldable.delete(oldest)
}

/**
 * @param {Context} ctx @param {Tracked} tracked @param {Packet} order
 * @returns {boolean} whether the order's notice now stands last, in place of the latest steps
 */
export function fold(ctx, tracked, { responses, notice, stub }) {
  const { session } = tracked.agent
  const nodes = [...session.surface?.nodes ?? []]
  const surface = nodes.map(seq => tracked.foldable.get(seq))
  let calls = 0
  let noticePlaced = false
  for (const range of rangesToFold(surface, spareResponses(surface, new Set(responses)))) {
    const isLast = range.at(-1)?.seq === nodes.at(-1)
    const replacement = noticeMessage(session, isLast ? notice : stub)
    if (!replacement || !attempt(() => replace(ctx, session, range, replacement))) continue
    calls += range.filter(event => event.type === 'tool/result').length
    noticePlaced = isLast
  }
  tracked.send({ type: 'folded', count: calls })
  return noticePlaced
}

/**
 * Of the steps that were asked for, those that can go with no loss: each result is still there byte for byte, and the
 * last copies stand in the same order, so that the latest state is still last.
 * @param {(SessionEvent | undefined)[]} surface @param {Set<number>} responses
 */
function spareResponses(surface, responses) {
  let kept = resultsIn(surface)
  const order = orderOfLastCopies(kept)
  const spare = new Set()
  for (const index of surface.keys()) {
    const [response] = stepAt(surface, index, responses)
    if (!response) continue
    const rest = kept.filter(result => result.response !== response.seq)
    if (orderOfLastCopies(rest) !== order) continue
    kept = rest
    spare.add(response.seq)
  }
  return spare
}

/** @typedef {{ response: number | undefined, content: number }} Result equal results of one tool have equal contents */

/** @param {(SessionEvent | undefined)[]} surface @returns {Result[]} */
function resultsIn(surface) {
  const results = []
  const contents = new Map()
  let response
  for (const event of surface) {
    if (event?.type === 'assistant/message') response = event
    if (event?.type !== 'tool/result') continue
    const { message } = event.data
    const { isError, content } = message.toolCallId ? message : message.content[0]
    const call = response && callsIn(response).find(({ id }) => id === answeredCall(event))
    const text = JSON.stringify([call?.name, isError, content])
    if (!contents.has(text)) contents.set(text, contents.size)
    results.push({ response: response?.seq, content: contents.get(text) })
  }
  return results
}

/** @param {Result[]} results */
const orderOfLastCopies = results => [...new Set(results.map(result => result.content).reverse())].join()

/**
 * @param {(SessionEvent | undefined)[]} surface what the model is sent, with nothing for an event that is not known
 * @param {Set<number>} responses those that begin the steps to take out
 * @returns {SessionEvent[][]} unbroken stretches of whole steps
 */
export function rangesToFold(surface, responses) {
  /** @type {SessionEvent[][]} */
  const ranges = []
  /** @type {SessionEvent[]} */
  let stretch = []
  const close = () => {
    if (stretch.some(event => event.type === 'assistant/message')) ranges.push(stretch)
    stretch = []
  }
  for (let index = 0; index < surface.length;) {
    const part = foldablePartAt(surface, index, responses)
    if (part.length === 0) close()
    stretch.push(...part)
    index += Math.max(part.length, 1)
  }
  close()
  return ranges
}

/** @param {(SessionEvent | undefined)[]} surface @param {number} index @param {Set<number>} responses @returns {SessionEvent[]} */
function foldablePartAt(surface, index, responses) {
  const first = surface[index]
  if (first?.type === 'user/message') return LOOP_REMINDERS.some(plugin => byPlugin(first.data, plugin)) ? [first] : []
  return stepAt(surface, index, responses)
}

/**
 * The whole step that one of the responses begins here, or nothing.
 * @param {(SessionEvent | undefined)[]} surface @param {number} index @param {Set<number>} responses @returns {SessionEvent[]}
 */
function stepAt(surface, index, responses) {
  const first = surface[index]
  if (first?.type !== 'assistant/message' || !responses.has(first.seq)) return []

  const unanswered = callsIn(first).map(call => call.id)
  const step = [first]
  while (unanswered.length > 0) {
    const result = surface[index + step.length]
    const call = result?.type === 'tool/result' ? unanswered.indexOf(answeredCall(result)) : -1
    if (!result || call < 0) return []
    unanswered.splice(call, 1)
    step.push(result)
  }
  return step
}

/** @param {Context} ctx @param {Session} session @param {SessionEvent[]} range @param {Message} replacement */
function replace(ctx, session, range, replacement) {
  const seqs = range.map(event => event.seq)
  const start = seqs[0]
  const end = seqs[seqs.length - 1]
  // This tells DSH's token meter of the saving, and must come directly before the replacement.
  attempt(() => {
    const meter = ctx.get('tokenMeter')
    const shadowedTokenCount = range.reduce((sum, { data }) => sum + meter.estimateMessage(data.message ?? data), 0)
    session.append('compaction/prune', { shadowedRange: { start, end }, shadowedSeqs: seqs, shadowedTokenCount })
  })
  const surfaceOp = isModern(session) ? { op: 'replace', startSeq: start, endSeq: end } : { op: 'replace', start, end }
  session.append('user/message', replacement, { surfaceOp, sourceEventSeqs: seqs })
  return true
}
