/** @import { Question } from './types.js' */
import { createElement as h, useState } from 'react'
import { press } from './feed.js'

/** The state of a part's buttons: one press at a time, and why the last was refused. @param {Question} question */
export function usePress(question) {
  const [busy, setBusy] = useState(false)
  const [refusal, setRefusal] = useState(/** @type {string | undefined} */ (undefined))

  /** @param {string} id */
  async function run(id) {
    if (busy) return
    setBusy(true)
    setRefusal(await press(question, id))
    setBusy(false)
  }

  return {
    busy,
    /** The second click of two would meet the next state's button. @param {string} id */
    onClick: id => (/** @type {MouseEvent} */ event) => event.detail < 2 && run(id),
    refusal: refusal && h('p', { className: 'unstuck-refusal', role: 'alert' }, refusal),
  }
}
