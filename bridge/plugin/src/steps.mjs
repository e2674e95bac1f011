// Asks the app before each step, and lets it through, delays it or refuses it.
/** @import { Agents } from './agents.mjs' */
/** @import { Tracked } from './tracked.mjs' */
/** @import { Context, Message, Packet, PreStep } from './types.js' */
import { takeStopNotices } from './dismissals.mjs'
import { fold, FOLDABLE_EVENTS, noteFoldable } from './fold.mjs'
import { goalIdAtStep, noteHalt, rearm, rearmsForPerson } from './goals.mjs'
import { claimPersonsMessages, holdOn, waitWhileHeld } from './holds.mjs'
import { appendNotices, byPerson, bySchedule, isTyped, keepNotices, personsWords, scheduledWords, subagentsWords, waitingPersonMessage } from './messages.mjs'
import { noteStep, noteSubagentTurn } from './missed.mjs'
import { sendCalls } from './reporting.mjs'
import { watchForSilence } from './streams.mjs'
import { attempt, isDelay, isText, listenLast } from './support.mjs'
import { describeEnd } from './turns.mjs'
import { Wait } from './wait.mjs'

/** @param {Context} ctx @param {Agents} agents */
export function guardSteps(ctx, agents) {
  // The question goes out ahead of DSH's own listeners, so that the app answers while those write to disk.
  ctx.on('agent/pre-step', (payload, next) => {
    if (attempt(() => refuseAfterDismissal(ctx, agents, payload))) return Promise.resolve({ kind: 'reject' })
    attempt(() => askAboutStep(ctx, agents, payload))
    // A subagent waits here, since one of those listeners may ask the model for a summary.
    return attempt(() => agents.track(payload.agent).isSubagent) ? waitWithFamily(ctx, agents, payload).then(() => next(), () => next()) : next()
  }, { prepend: true })
  listenLast(ctx, 'agent/pre-step', async (payload, next) => {
    const refused = await obeyVerdict(ctx, agents, payload).catch(() => false)
    return refused ? { kind: 'reject' } : next()
  })

  agents.onOrder('answer', (tracked, answer, late) => {
    if (!late) return
    keepLateNotices(tracked, answer)
    watchForSilence(tracked, answer.silenceMs)
  })
  agents.onEvent(['turn/end'], tracked => {
    // Another plugin has refused the step before our turn came.
    tracked.verdict?.then(answer => answer && keepLateNotices(tracked, answer)).catch(() => {})
    tracked.verdict = undefined
  })
  agents.onEvent(FOLDABLE_EVENTS, noteFoldable)
}

/** They wait for the next safe moment, unless they tell of a pause that did not happen. @param {Tracked} tracked @param {Packet} answer */
function keepLateNotices(tracked, answer) {
  if (!answer.hold) keepNotices(tracked, answer.notices)
}

/** @param {Tracked} tracked @param {Message[]} messages */
const isPersonsStep = (tracked, messages) => tracked.personActed || messages.some(byPerson)

/** @param {Context} ctx @param {Agents} agents @param {PreStep} payload @returns {boolean} whether it has */
function refuseAfterDismissal(ctx, agents, { agent, messages }) {
  const tracked = agents.track(agent)
  // After any other step the agent is at work again, and is to hear of them.
  if (!takeStopNotices(tracked, messages)) {
    tracked.stopped.clear()
    return false
  }
  refuse(ctx, tracked, messages)
  return true
}

/** @param {Context} ctx @param {Agents} agents @param {PreStep} payload */
function askAboutStep(ctx, agents, { agent, messages, turn, step }) {
  const tracked = agents.track(agent)
  sendCalls(tracked)
  const previous = step === 1 && tracked.end ? describeEnd(tracked) : undefined
  Object.assign(tracked, { turn, step, startedCalls: [], streaming: false, held: false, abandoned: false, report: undefined })
  const round = messages.some(({ source }) => source?.kind === 'goal' && Number(source.round) > 0)
  if (step === 1) Object.assign(tracked, { described: false, inRound: round, hitLimit: false, spokenToSinceLimit: false })
  tracked.answersPerson = messages.some(isTyped)
  const person = isPersonsStep(tracked, messages)
  const firing = step === 1 && !person && !round && messages.some(bySchedule)
  const asked = messages.some(byPerson) ? personsWords(messages) : round ? tracked.objective : firing ? scheduledWords(messages) : undefined
  tracked.asked = asked ?? tracked.asked
  const goalId = step === 1 || person || tracked.goalChanged ? goalIdAtStep(ctx, tracked, person) : undefined
  const facts = { turn, step, person, round, firing, goalId, previous }
  noteStep(tracked, facts)
  if (step === 1) noteSubagentTurn(agents, tracked, { text: asked })
  tracked.verdict = tracked.ask({ type: 'step', id: agents.link.newId(), ...facts, text: asked, heard: subagentsWords(agent.session, messages) })
}

/** @param {Context} ctx @param {Agents} agents @param {PreStep} payload */
async function waitWithFamily(ctx, agents, payload) {
  const tracked = agents.track(payload.agent)
  const verdict = await tracked.verdict // a hold that this step brings on comes before it
  if (holdOn(agents, tracked)?.action !== 'wait') return
  await waitWhileHeld(agents, tracked, payload.signal)
  const added = payload.signal?.aborted ? [] : claimPersonsMessages(tracked)
  if (added.length === 0) return
  payload.messages.push(...added)
  keepNotices(tracked, verdict?.notices)
  askAboutStep(ctx, agents, payload) // it is the person's step now
}

/** @param {Context} ctx @param {Agents} agents @param {PreStep} payload @returns {Promise<boolean>} whether to refuse the step */
async function obeyVerdict(ctx, agents, { agent, messages, signal }) {
  const tracked = agents.track(agent)
  const verdict = await tracked.verdict ?? {}
  const person = isPersonsStep(tracked, messages)
  tracked.verdict = undefined
  tracked.personActed = false
  if (verdict.id) {
    tracked.applied = verdict.id
    tracked.send({ type: 'applied', id: verdict.id })
  }

  const noticePlaced = verdict.fold && attempt(() => fold(ctx, tracked, verdict.fold))
  if (!noticePlaced) keepNotices(tracked, verdict.fold?.notice)
  appendNotices(tracked, verdict.notices)

  // No app can lock the person out.
  const refused = holdOn(agents, tracked)?.action === 'end' ||
    !person && (verdict.hold === true || await waitOutGap(tracked, verdict, signal) === 'fail')
  if (refused && !signal?.aborted) {
    refuse(ctx, tracked, messages)
    return true
  }
  admit(ctx, tracked, verdict, person)
  return false
}

/** @param {Tracked} tracked @param {Packet} verdict @param {AbortSignal | undefined} signal */
function waitOutGap(tracked, { id, gapMs }, signal) {
  if (gapMs === undefined || signal?.aborted) return undefined
  const wait = new Wait(tracked, { type: 'gap', id }, signal)
  wait.obey({ id, action: 'wait', ms: gapMs })
  if (waitingPersonMessage(tracked.agent)) wait.hurry()
  return wait.ended
}

/** @param {Context} ctx @param {Tracked} tracked @param {Message[]} messages */
function refuse(ctx, tracked, messages) {
  tracked.held = true
  noteHalt(ctx, tracked)
  if (tracked.isSubagent) return // it settles only once its inbox is empty
  // The step's messages are lost on a refusal, so they are parked. But a goal's would swallow the person's next one.
  const parked = messages.filter(message => message.source?.kind !== 'goal')
  for (const message of parked) attempt(() => tracked.agent.send(message, 'next-step', false))
}

/** @param {Context} ctx @param {Tracked} tracked @param {Packet} verdict @param {boolean} person */
function admit(ctx, tracked, verdict, person) {
  tracked.movedOn = true
  tracked.expectsRequest = true
  tracked.droppable = verdict.droppable === true
  tracked.short = Number(verdict.short) || 0
  tracked.spare = isText(verdict.spare) ? verdict.spare : undefined
  tracked.silenceMs = isDelay(verdict.silenceMs) ? verdict.silenceMs : 0
  if (!person) return
  tracked.spokenToSinceLimit = tracked.hitLimit
  tracked.foldable.clear()
  if (rearmsForPerson(tracked) || verdict.rearm === true) rearm(ctx, tracked)
}
