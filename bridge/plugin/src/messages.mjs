// The messages that the plugin adds to a session. The wrong source would make the session unreadable.
/** @import { Tracked } from './tracked.mjs' */
/** @import { Agent, Message, Packet, Session } from './types.js' */
import { randomUUID } from 'node:crypto'
import { attempt, isText, name } from './support.mjs'

const NEWEST_LOG_FORMAT = 4
const MAX_SUMMARY = 120
const MAX_KEPT_NOTICES = 16
const WORDS_AT_EACH_END = 2000
/** As dsh.ByPerson has them. */
const PERSON_SOURCES = ['user', 'user-question-reply', 'retry', 'im']
/** As dsh.ByAgent has them. */
const AGENT_SOURCES = ['agent-message', 'subagent-settled', 'subagent-report']
/** No less than loop.MaxMessage. */
const MAX_HEARD = 4096
const MAX_SENDERS = 256
/** Finds each prompt, as JSON, in the message of one task or of a batch. */
const SCHEDULED_PROMPT = /(?<=^reminder_prompt_json: |"reminder_prompt":)"(?:[^"\\]|\\.)*"/gm

/** @param {Message} message */
export const byPerson = message => PERSON_SOURCES.includes(message.source?.kind)

/** Whether it came from DSH's page. A subagent's first prompt and Resume have a person's source too. @param {Message} message */
export const isTyped = message => byPerson(message) && message.source.rpcId !== undefined

/** @param {Message} message */
export const bySchedule = message => byPlugin(message, 'schedule')

/** @param {Message['content']} blocks */
const textOf = blocks => blocks.filter(({ type }) => type === 'text').map(({ text }) => text).join('\n')

/** @param {string} text */
export const bothEnds = text => text.length > 2 * WORDS_AT_EACH_END ? `${text.slice(0, WORDS_AT_EACH_END)}\n${text.slice(-WORDS_AT_EACH_END)}` : text

/** The start and the end of what a person wrote. @param {Message[]} messages */
export const personsWords = messages => bothEnds(textOf(messages.filter(byPerson).flatMap(({ content }) => content)))

/** The same of what the tasks that have fired ask for. @param {Message[]} messages */
export function scheduledWords(messages) {
  const prompts = textOf(messages.filter(bySchedule).flatMap(({ content }) => content)).match(SCHEDULED_PROMPT) ?? []
  return bothEnds(prompts.map(prompt => attempt(() => JSON.parse(prompt))).join('\n'))
}

/** What the session's subagents say in these messages, or nothing. @param {Session} session @param {Message[]} messages */
export function subagentsWords({ header }, messages) {
  const heard = messages.filter(({ source }) => AGENT_SOURCES.includes(source?.kind) && source.senderSessionId !== header.parentSession)
  if (heard.length === 0) return undefined
  return heard.slice(-MAX_SENDERS).map(({ source, content }) => ({ from: source.senderSessionId, text: textOf(content.slice(1)).slice(0, MAX_HEARD) }))
}

/** @param {Agent} agent */
export const waitingPersonMessage = ({ inbox }) => inbox?.nextTurn.findLast(byPerson) ?? inbox?.nextStep.findLast(byPerson)

/** In DSH 0.2, its own plugins have their bare name as the kind. @param {Message} message @param {string} plugin */
export const byPlugin = ({ source }, plugin) => source?.plugin === plugin || [plugin, `plugin:${plugin}`].includes(source?.kind)

/** @param {Session} session */
export const isWritable = session => session.header.version <= NEWEST_LOG_FORMAT

/** Whether the session is written as DSH 0.2 writes it. @param {Session} session */
export const isModern = session => session.header.version >= 4

/** @param {string} text @param {Message['source']} source @returns {Message} */
const message = (text, source) => ({ id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source })

/** Carries a person's authority, so it is only for what a person asked to have sent. @param {string} text */
export const personMessage = text => message(text, { kind: 'user' })

/**
 * Returns nothing for a notice that is malformed, or that the session could not take: it must not be the first message.
 * @param {Session} session @param {Packet | undefined} notice
 */
export function noticeMessage(session, notice) {
  if (!isWritable(session) || session.surface?.nodes?.length === 0) return undefined
  if (!isText(notice?.text) || !isText(notice.summary)) return undefined
  const origin = isModern(session) ? { kind: `plugin:${name}` } : { kind: 'plugin', plugin: name }
  return message(notice.text, { ...origin, form: 'notice', summary: notice.summary.slice(0, MAX_SUMMARY) })
}

/** @param {Tracked} tracked @param {Packet | Packet[] | undefined} notices */
export function keepNotices(tracked, notices) {
  tracked.notices = tracked.notices.concat(notices ?? []).slice(-MAX_KEPT_NOTICES)
}

/** Appends the notices that were kept, and then these. @param {Tracked} tracked @param {Packet | Packet[]} [notices] */
export function appendNotices(tracked, notices) {
  const { session } = tracked.agent
  for (const notice of tracked.notices.splice(0).concat(notices ?? [])) {
    const added = noticeMessage(session, notice)
    if (added) attempt(() => session.append('user/message', added, { surfaceOp: 'append' }))
  }
}
