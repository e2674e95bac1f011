// On the Plugins page and in DSH's settings.
/** @import { Choice } from './types.js' */
import { Button, SegmentedControl, StateDot } from '@deepseek-ai/dsh-client-ui-primitives'
import { createElement as h, useId } from 'react'
import { useAnswer } from './feed.js'
import { usePress } from './presses.js'

const QUESTION = { part: 'settings' }

export function Settings() {
  const { part, refusal: away } = useAnswer(QUESTION)
  const { busy, run, onClick, refusal } = usePress(QUESTION)
  if (!part && !away) return null
  return h('div', { className: 'unstuck-settings' },
    h('p', { className: 'unstuck-status', role: 'status' }, h(StateDot, { state: part ? 'done' : 'idle' }), part?.status ?? away),
    part?.choices.map((/** @type {Choice} */ choice) => h(Chooser, { key: choice.label, choice, onChange: run })),
    part?.full && h('div', { className: 'unstuck-row' },
      h('p', { className: 'unstuck-note' }, part.full.about),
      h(Button, { size: 'sm', variant: 'outline', disabled: busy, onClick: onClick(part.full.id) }, part.full.label)),
    part && refusal)
}

/** @param {{ choice: Choice, onChange: (id: string) => void }} props */
function Chooser({ choice: { label, about, options, chosen }, onChange }) {
  return h('div', { className: 'unstuck-row' },
    h('div', null, h('p', null, label), h('p', { className: 'unstuck-note' }, about)),
    h(SegmentedControl, { id: useId(), label, value: chosen, onChange, options: options.map(option => ({ value: option.id, label: option.label })) }))
}
