// A gateway may send its error as the model's answer. So the app sees a short answer before DSH takes it, and may have it fail.
/** @import { Tracked } from './tracked.mjs' */
/** @import { Packet } from './types.js' */
import { isText } from './support.mjs'

/** How much is sent from each end of a text that the model was given. */
const EXCERPT = 2000

/** @param {Packet} message */
export const isResponse = message => message.role === 'assistant'

/** @param {Packet} chunk @returns {string} */
export const textOf = chunk => chunk.type === 'text-delta' ? chunk.text : ''

/** @param {Tracked} tracked @param {Packet} options DSH's @param {AsyncIterable<Packet>} chunks */
export async function * showShortAnswer(tracked, options, chunks) {
  let text = ''
  let isShort = true
  for await (const chunk of chunks) {
    if (isShort) text += textOf(chunk)
    isShort &&= text.length <= tracked.short && chunk.type !== 'tool-call-delta' && chunk.block?.type !== 'tool-call'
    const isWhole = chunk.type === 'finish' && chunk.reason?.kind === 'stop'
    const code = isShort && isWhole && text ? await askAbout(tracked, options, text).catch(() => undefined) : undefined
    if (isText(code)) {
      tracked.meter.usage = undefined // DSH logs none for a failed try, so it counts as an estimate
      yield { type: 'finish', reason: { kind: 'error', failure: { code, message: text } } }
    } else {
      yield chunk
    }
  }
}

/** @param {Tracked} tracked @param {Packet} options @param {string} text @returns {Promise<unknown>} the failure's code, if it is one */
async function askAbout(tracked, { messages, purpose }, text) {
  const given = excerpts(messages.slice(messages.findLastIndex(isResponse) + 1)).join('\n')
  const summary = purpose === 'compaction'
  const answer = await tracked.ask({ type: 'short-answer', id: tracked.link.newId(), text, summary, asked: tracked.asked, given })
  return answer?.code
}

/** @param {Packet[]} parts messages, or their blocks @returns {string[]} */
function excerpts(parts) {
  return parts.flatMap(({ text, content }) => {
    if (Array.isArray(content)) return excerpts(content)
    if (!isText(text)) return []
    return text.length > 2 * EXCERPT ? [text.slice(0, EXCERPT), text.slice(-EXCERPT)] : text
  })
}
