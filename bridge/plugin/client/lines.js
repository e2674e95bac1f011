// At the end of a turn: what Unstuck did in it.
/** @import { Line as LineData } from './types.js' */
import { Button, IconChevronDownOutlineRegular, IconShieldOutlineRegular, writeClipboard } from '@deepseek-ai/dsh-client-ui-primitives'
import { createElement as h, Fragment, useState } from 'react'
import { useAnswer } from './feed.js'

/** @param {{ sessionId: string, turn: { turn: number } }} props */
export function Lines({ sessionId, turn: { turn } }) {
  const { part } = useAnswer({ part: 'lines', session: sessionId })
  /** @type {LineData[]} */
  const lines = part?.lines.filter((/** @type {LineData} */ line) => line.turn === turn) ?? []
  if (lines.length === 0) return null
  return h('div', { className: 'unstuck-lines' },
    part.more && lines[0] === part.lines[0] && h('p', { className: 'unstuck-note' }, part.more),
    lines.map(line => h(Line, { key: line.report, line, session: sessionId })))
}

/** @param {{ line: LineData, session: string }} props */
function Line({ line, session }) {
  const [open, setOpen] = useState(false)
  return h('details', { className: 'unstuck-line', onToggle: (/** @type {any} */ event) => setOpen(event.currentTarget.open) },
    h('summary', null, h(IconShieldOutlineRegular, { size: 14 }), h('span', null, line.text), h(IconChevronDownOutlineRegular, { size: 14 })),
    open && h(Details, { session, report: line.report }))
}

/** @param {{ session: string, report: string }} props */
function Details({ session, report }) {
  const { part, refusal } = useAnswer({ part: 'details', session, report })
  const [copied, setCopied] = useState(/** @type {boolean | undefined} */ (undefined))
  if (!part) return refusal ? h('p', { className: 'unstuck-refusal' }, refusal) : null
  const { facts, json, words } = part
  return h('div', { className: 'unstuck-details' },
    h('dl', null, facts.map((/** @type {Record<string, string>} */ { name, value }) => h(Fragment, { key: name }, h('dt', null, name), h('dd', null, value)))),
    h('pre', { tabIndex: 0, 'aria-label': words.title }, json),
    h('div', { className: 'unstuck-buttons' },
      h(Button, { size: 'sm', variant: 'outline', onClick: async () => setCopied(await writeClipboard(json)) }, words.copy),
      h('p', { className: 'unstuck-note', role: 'status' }, copied !== undefined && (copied ? words.copied : words.notCopied))))
}
