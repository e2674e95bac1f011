// Tells the app while an agent waits for the person in DSH.
/** @import { Agents } from './agents.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Context, Packet, SessionEvent } from './types.js' */
import { answeredCall, RESULT_EVENTS } from './reporting.mjs'
import { eventsOf } from './support.mjs'

const ASKING_TOOLS = ['ask_user_question', 'exit_plan_mode']
const CALL_EVENTS = ['tool/call', 'tool/code-dispatch-start', 'tool/ptc-dispatch-start']
/** The codes of the results that DSH makes up for an open call, on its way out or on loading the session. */
const CUT_OFF = /^(ABORTED|TOOL_OUTCOME_UNKNOWN)/

/** @param {Packet} call the data of one of the CALL_EVENTS @returns {string} */
const idOf = call => call.subCallId ?? call.callId

/** @param {Context} _ctx @param {Agents} agents */
export function reportQuestions(_ctx, agents) {
  agents.onEvent(['approval/asked'], (tracked, { data }) => {
    open(tracked, data.id, 'approval', { tool: data.toolName, text: data.reason, callId: data.callId })
  })
  agents.onEvent(['approval/decided'], (tracked, { data }) => close(tracked, data.id))
  agents.onEvent(CALL_EVENTS, (tracked, { data }) => {
    if (ASKING_TOOLS.includes(data.name)) open(tracked, idOf(data), 'answer', { callId: idOf(data) })
  })
  agents.onEvent(RESULT_EVENTS, (tracked, event) => close(tracked, answeredCall(event)))
  agents.onEvent(['turn/end'], tracked => tracked.questions.clear())
  agents.onConnect(tracked => {
    if (tracked.questions.size > 0) sendOldest(tracked)
  })
}

/** What a turn was waiting for when DSH ended, if anything. @param {SessionEvent[]} events of that turn @returns {string | undefined} */
export function unanswered(events) {
  /** @type {Map<string, string>} */
  const questions = new Map()
  for (const event of events) {
    const { type, data } = event
    if (type === 'approval/asked') questions.set(data.id, 'approval')
    else if (type === 'approval/decided' && data.outcome !== 'cancelled') questions.delete(data.id)
    else if (CALL_EVENTS.includes(type) && ASKING_TOOLS.includes(data.name)) questions.set(idOf(data), 'answer')
    else if (RESULT_EVENTS.includes(type) && !CUT_OFF.test(data.error?.code ?? '')) questions.delete(answeredCall(event))
  }
  return [...questions.values()][0]
}

/** @param {Tracked} tracked @param {string} id @param {string} what @param {Packet} about */
function open(tracked, id, what, about) {
  tracked.questions.set(id, { what, since: performance.now(), ...about })
  if (tracked.questions.size === 1) sendOldest(tracked)
}

/** @param {Tracked} tracked @param {string} id */
function close(tracked, id) {
  const [oldest] = tracked.questions.keys()
  if (tracked.questions.delete(id) && id === oldest) sendOldest(tracked)
}

/** @param {Tracked} tracked */
function sendOldest(tracked) {
  const [oldest] = tracked.questions.values()
  if (!oldest) return tracked.send({ type: 'asking' })
  const { what, since, tool, text, callId } = oldest
  tracked.send({ type: 'asking', what, agoMs: performance.now() - since, tool, text, arguments: argumentsOf(tracked, callId) })
}

/** DSH logs the model's own call with a string, and one from a program with a value. @param {Tracked} tracked @param {string} [callId] */
function argumentsOf(tracked, callId) {
  const call = eventsOf(tracked.agent.session).findLast(({ type, data }) => CALL_EVENTS.includes(type) && idOf(data) === callId)
  const given = call?.data.arguments
  return typeof given === 'string' ? given : JSON.stringify(given)
}
