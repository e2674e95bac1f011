// On the Plugins page and in DSH's settings.
/** @import { Choice } from './types.js' */
import { Button, StateDot } from '@deepseek-ai/dsh-client-ui-primitives'
import { createElement as h } from 'react'
import { useAnswer } from './feed.js'
import { usePress } from './presses.js'

const QUESTION = { part: 'settings' }

export function Settings() {
  const { part, refusal: away } = useAnswer(QUESTION)
  const { onClick, refusal } = usePress(QUESTION)

  /** Buttons wrap, where DSH's segmented control would overflow a phone's dialog. @param {Choice} choice */
  const row = ({ label, about, options, chosen }) => h('div', { key: label, className: 'unstuck-row' },
    h('div', null, h('p', null, label), h('p', { className: 'unstuck-note' }, about)),
    h('div', { className: 'unstuck-buttons', role: 'group', 'aria-label': label }, options.map(({ id, label }) =>
      h(Button, { key: id, size: 'sm', variant: id === chosen ? 'primary' : 'outline', 'aria-pressed': id === chosen, onClick: onClick(id) }, label))))

  if (!part && !away) return null
  return h('div', { className: 'unstuck-settings' },
    h('p', { className: 'unstuck-status', role: 'status' }, h(StateDot, { state: part ? 'done' : 'idle' }), part?.status ?? away),
    part?.choices.map(row),
    part?.full && h('div', { className: 'unstuck-row' },
      h('p', { className: 'unstuck-note' }, part.full.about),
      h(Button, { size: 'sm', variant: 'outline', onClick: onClick(part.full.id) }, part.full.label)),
    part && refusal)
}
