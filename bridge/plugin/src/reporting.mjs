// Tells the app what an agent does: its text, its responses and its calls.
/** @import { Agents } from './agents.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Context, Message, Packet, SessionEvent } from './types.js' */
import { randomUUID } from 'node:crypto'
import { byPlugin } from './messages.mjs'
import { attempt, listen } from './support.mjs'

export const RESULT_EVENTS = ['tool/result', 'tool/code-dispatch', 'tool/ptc-dispatch']

/** @type {Record<string, string | undefined>} */
const CHANNELS = { 'text-delta': 'text', 'reasoning-delta': 'reasoning', 'tool-call-delta': 'arguments' }

/** The call that one of the RESULT_EVENTS answers, in any log format. @param {SessionEvent} event @returns {string} */
export const answeredCall = ({ data }) => data.subCallId ?? data.message.toolCallId ?? data.message.content[0].toolCallId

/** @param {SessionEvent} event an assistant's message @returns {Packet[]} */
export const callsIn = ({ data }) => data.message?.content?.filter((/** @type {Packet} */ block) => block.type === 'tool-call') ?? []

/** @param {Context} ctx @param {Agents} agents */
export function reportWork(ctx, agents) {
  agents.onConnect(tracked => {
    if (tracked.agent.status === 'running') tracked.send({ type: 'running', droppable: tracked.droppable })
  })
  listen(ctx, 'agent/assistant-stream', ({ agent, frame }) => {
    if (frame.type === 'chunk') sendChunk(agents.track(agent), frame.chunk)
  })
  agents.onEvent(['assistant/chunk'], (tracked, { data }) => sendChunk(tracked, data.chunk))
  agents.onEvent(['assistant/message'], sendResponse)

  agents.onEvent(['tool/call'], (tracked, { seq, data }) => tracked.startedCalls.push({ id: data.callId, seq }))
  listen(ctx, 'tools/result', (call, result) => {
    if (call.agent) noteResult(agents.track(call.agent), call, result)
  })
  agents.onEvent(RESULT_EVENTS, (tracked, event) => {
    const index = tracked.finishedCalls.findIndex(call => call.callId === answeredCall(event))
    tracked.finishedCalls[index]?.seqs.push(event.seq)
    sendCalls(tracked, index + 1)
    agents.topOf(tracked).workedAt = agents.link.mark()
  })
  agents.onEvent(['user/message'], (tracked, { data }) => {
    if (!byPlugin(/** @type {Message} */ (data), 'tool-jobs')) return
    tracked.send({ type: 'job', text: data.content[0].text })
    agents.topOf(tracked).workedAt = agents.link.mark()
  })

  agents.onEvent(['session/title'], (tracked, { data }) => {
    tracked.title = data.title
    tracked.describe()
  })
}

/** @param {Tracked} tracked @param {number} count */
export function sendCalls(tracked, count = tracked.finishedCalls.length) {
  for (const call of tracked.finishedCalls.splice(0, count)) tracked.send(call)
}

/** @param {Tracked} tracked @param {Packet} chunk */
function sendChunk(tracked, chunk) {
  tracked.meter.note(chunk)
  if (chunk.type === 'finish' && chunk.reason?.kind === 'max-tokens') {
    tracked.hitLimit = true
    tracked.spokenToSinceLimit = false
  }
  const channel = CHANNELS[chunk.type]
  const text = chunk.text ?? chunk.argumentsDelta
  if (!channel || !text) return
  tracked.streaming = true
  tracked.request?.noteToken()
  tracked.send({ type: 'text', channel, text })
}

/** @param {Tracked} tracked @param {SessionEvent} event */
function sendResponse(tracked, event) {
  const { interrupted, usage, message } = event.data
  const calls = callsIn(event).length > 0
  tracked.madeCalls = calls
  const provider = tracked.request?.spare ?? message?.source?.provider
  const empty = message?.content?.every((/** @type {Packet} */ block) => block.text === '') || undefined
  tracked.send({ type: 'response', seq: event.seq, calls, empty, interrupted, usage, billedTo: tracked.model, provider })
}

/** The hook comes before the result is logged. @param {Tracked} tracked @param {Packet} call @param {Packet} result */
function noteResult(tracked, { callId, name, arguments: args, parent }, { isError, error, content }) {
  const started = tracked.startedCalls.findIndex(call => call.id === callId)
  tracked.finishedCalls.push({
    type: 'call',
    callId,
    nested: Boolean(parent),
    tool: name,
    // Arguments that cannot be written must not look like a repeat.
    arguments: typeof args === 'string' ? args : attempt(() => JSON.stringify(args)) ?? randomUUID(),
    isError,
    code: error?.info?.code,
    content,
    seqs: started < 0 ? [] : [tracked.startedCalls.splice(started, 1)[0].seq],
  })
}
