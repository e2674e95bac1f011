// A gateway may send its error as the model's answer. So the app sees a short answer before DSH takes it, and may have it fail.
/** @import { Tracked } from './tracked.mjs' */
/** @import { Packet } from './types.js' */
import { bothEnds } from './messages.mjs'
import { isText } from './support.mjs'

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
  const latest = messages.slice(messages.findLastIndex(isResponse) + 1)
  const given = [...quotations(text, givenTexts(messages)), ...givenTexts(latest).map(bothEnds)].join('\n')
  const summary = purpose === 'compaction'
  const answer = await tracked.ask({ type: 'short-answer', id: tracked.link.newId(), text, summary, asked: tracked.asked, given })
  return answer?.code
}

/** What a model may report on: neither its own words nor its instructions. @param {Packet[]} messages */
const givenTexts = messages => textsIn(messages.filter(message => !isResponse(message) && message.role !== 'system'))

/** @param {Packet[]} parts messages, or their blocks @returns {string[]} */
const textsIn = parts => parts.flatMap(({ text, content }) => Array.isArray(content) ? textsIn(content) : [text].filter(isText))

/** The answer, if one of the texts has its words in a row. @param {string} answer @param {string[]} texts */
function quotations(answer, texts) {
  const words = new RegExp((answer.match(/[\p{L}\d]+/gu) ?? []).join('[^\\p{L}\\d]{1,20}'), 'iu')
  return texts.some(text => words.test(text)) ? [answer] : []
}
