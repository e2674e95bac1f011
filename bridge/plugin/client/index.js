// The script in DSH Web's page. It draws what the app sends, as text. client-loader.js keeps its failures from DSH.
/** @import { Context } from './types.js' */
import { Cards } from './cards.js'
import { connect } from './feed.js'
import { Lines } from './lines.js'
import { followLinks } from './links.js'
import { Flag, Mark, MarkText } from './marks.js'
import { Settings } from './settings.js'
import style from './style.css'

const name = 'dsh-unstuck'

export const inject = ['slots', 'locale', 'connection']

/** Where each part is drawn. DSH keeps a part that throws from the rest of its page. */
const PLACES = [
  { slot: { name: 'conversation.input.dock', id: name, order: 5 }, part: Cards },
  { slot: { name: 'conversation.chat.turnTail', id: name }, part: Lines },
  { slot: { name: 'sidebar.session.row.leading', id: name, order: -1 }, part: Mark },
  { slot: { name: 'sidebar.session.row.hover', id: name }, part: MarkText },
  { slot: { name: 'sidebar.workspaces.session.row.action', id: name }, part: Flag },
  { slot: { name: 'plugins.bundle.config', key: name }, part: Settings },
  { slot: { name: 'settings.section', id: name, order: 100, label: () => 'Unstuck' }, part: Settings },
]

/** @param {Context} ctx */
export function apply(ctx) {
  ctx.inject(['sessions', 'uiWorkspace'], followLinks)
  connect(ctx)
  ctx.effect(() => {
    const sheet = Object.assign(document.createElement('style'), { textContent: style })
    document.head.append(sheet)
    return () => sheet.remove()
  })
  // Each in a scope of its own, so that a slot which a later DSH has changed costs only its part.
  for (const { slot, part } of PLACES) {
    ctx.inject(['slots'], ({ slots }) => { slots.inject(slot.name, () => slots.register(slot, part)) })
  }
}
