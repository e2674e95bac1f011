// In the sidebar: the sessions that need the person.
import { StateDot } from '@deepseek-ai/dsh-client-ui-primitives'
import { createElement as h } from 'react'
import { useAnswer } from './feed.js'

/** @typedef {{ sessionId: string }} Row */

/** @param {string} sessionId @returns {{ state: string, text: string } | undefined} */
const useMark = sessionId => useAnswer({ part: 'sidebar' }).part?.[sessionId]

/** @param {string} state */
const dot = state => h(StateDot, { state: state === 'stopped' ? 'error' : 'warning' })

/** @param {Row} props */
export function Mark({ sessionId }) {
  const mark = useMark(sessionId)
  return mark ? h('span', { className: 'unstuck-mark', role: 'img', 'aria-label': mark.text }, dot(mark.state)) : null
}

/** In the card that DSH shows beside a row under the pointer. @param {Row} props */
export function MarkText({ sessionId }) {
  const mark = useMark(sessionId)
  return mark ? h('div', { className: 'unstuck-mark-text' }, dot(mark.state), h('span', null, mark.text)) : null
}

/**
 * DSH draws a dot of its own in place of the Mark, such as a green one for a paused turn that nobody has read. This is
 * always in the row, and the style turns that dot into ours.
 * @param {Row} props
 */
export function Flag({ sessionId }) {
  const mark = useMark(sessionId)
  return mark ? h('span', { hidden: true, 'data-unstuck-flag': mark.state }) : null
}
