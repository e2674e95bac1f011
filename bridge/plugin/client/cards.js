// Above the composer: why this session, or one of its subagents, does not go on.
/** @import { Card as CardData, Question } from './types.js' */
import { Button, IconClockOutlineRegular, IconPauseOutlineRegular, IconWarningOutlineRegular } from '@deepseek-ai/dsh-client-ui-primitives'
import { createElement as h, useEffect, useState } from 'react'
import { useAnswer } from './feed.js'
import { usePress } from './presses.js'

const ICONS = { paused: IconPauseOutlineRegular, stopped: IconWarningOutlineRegular, waiting: IconClockOutlineRegular }

/** @param {{ sessionId: string }} props */
export function Cards({ sessionId }) {
  const question = { part: 'cards', session: sessionId }
  const { part, refusal, afterPress, at } = useAnswer(question)
  // A card that only went away would look as if its button had worked.
  if (afterPress) return dock(h('p', { className: 'unstuck-more', role: 'alert' }, refusal))
  if (!part?.cards.length) return null
  return dock(
    part.cards.map((/** @type {CardData} */ card) => h(Card, { key: card.key, card, question, at })),
    part.more && h('p', { className: 'unstuck-more' }, part.more))
}

/** @param {unknown[]} content */
const dock = (...content) => h('div', { className: 'unstuck-dock' }, h('div', { className: 'unstuck-cards' }, ...content))

/** @param {{ card: CardData, question: Question, at: number }} props */
function Card({ card, question, at }) {
  const { busy, onClick, refusal } = usePress(question)
  return h('section', { className: 'unstuck-card', 'data-state': card.state, 'aria-label': card.title },
    h('div', { role: 'status' },
      h('p', { className: 'unstuck-title' }, h(ICONS[card.state], { size: 14 }), h('span', null, card.title)),
      h('p', null, card.reason)),
    card.quote && h('p', { className: 'unstuck-quote', dir: 'auto', tabIndex: 0 }, card.quote),
    card.countdown && h('p', null, card.countdown.label, ' ', h(Countdown, { end: at + card.countdown.remainingMs })),
    card.notes.map(note => h('p', { key: note, className: 'unstuck-note' }, note)),
    refusal,
    h('div', { className: 'unstuck-buttons' },
      card.buttons.map(({ id, label, about, main }) =>
        h(Button, { key: id, size: 'sm', variant: main ? 'primary' : 'outline', title: about, disabled: busy, onClick: onClick(id) }, label)),
      card.hint && h('p', { className: 'unstuck-note' }, card.hint)))
}

/** @param {{ end: number }} props on the page's own clock, which no change of the time of day moves */
function Countdown({ end }) {
  const [, redraw] = useState(0)
  const left = Math.max(end - performance.now(), 0)
  useEffect(() => {
    const timer = left > 0 ? setTimeout(() => redraw(performance.now()), left % 1000 + 1) : undefined
    return () => clearTimeout(timer)
  })
  return h('strong', { role: 'timer' }, stopwatch(Math.ceil(left / 1000)))
}

/** @param {number} seconds */
function stopwatch(seconds) {
  const minutes = Math.floor(seconds / 60), hours = Math.floor(minutes / 60)
  const sixtieths = (/** @type {number} */ count) => `:${String(count % 60).padStart(2, '0')}`
  return (hours > 0 ? hours + sixtieths(minutes) : minutes) + sixtieths(seconds)
}
