// In DSH 0.2's log a quit looks just like a crash. The app may be off or on its way out too, so a quit leaves
// a mark in the app's folder: one file for each session, with the number of the turn.
/** @import { Tracked } from './tracked.mjs' */
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { folder } from './handshake.mjs'
import { attempt, digest } from './support.mjs'

/** Far longer than the app takes a run up again. */
const KEPT_MS = 30 * 24 * 60 * 60 * 1000

const marks = () => join(folder(), 'quits')

/** Only a run that the app knows of can be revived, so no other is marked. @param {Tracked} tracked */
export function markQuit({ agent, turn, memo, isSubagent }) {
  if (!memo || isSubagent) return
  attempt(() => mkdirSync(marks(), { mode: 0o700 }))
  attempt(() => writeFileSync(join(marks(), digest(agent.id)), String(turn), { mode: 0o600 }))
  attempt(forgetOldMarks)
}

/** @param {Tracked} tracked */
export function unmarkQuit({ agent }) {
  attempt(() => rmSync(join(marks(), digest(agent.id))))
}

/** @param {string} sessionId @param {number} turn */
export function wasQuit(sessionId, turn) {
  return Number(attempt(() => readFileSync(join(marks(), digest(sessionId)), 'utf8'))) >= turn
}

function forgetOldMarks() {
  for (const name of readdirSync(marks())) {
    const path = join(marks(), name)
    if (Date.now() - statSync(path).mtimeMs > KEPT_MS) rmSync(path)
  }
}
