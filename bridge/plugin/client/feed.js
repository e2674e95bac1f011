// Asks the app for the parts that are on the page, and again whenever the plugin's bell rings.
/** @import { Answer, Context, Question } from './types.js' */
import { useCallback, useSyncExternalStore } from 'react'
import { appIsAway } from '../src/away.mjs'
import { listenToBell, RETRY_MS } from './bell.js'

/** Relative, since a proxy may serve DSH under a path. */
const ROUTE = 'api/unstuck'

/** @typedef {{ answer: Answer, readers: Set<() => void>, asking: boolean, outdated: boolean }} Watch */

/** By the question's JSON. All that draw from one part share its request. @type {Map<string, Watch>} */
const watches = new Map()
/** @type {Answer} */
const NOTHING_YET = { at: 0 }
let language = ''

/** @param {Context} ctx */
export function connect(ctx) {
  const followLanguage = () => {
    const { active } = ctx.locale.getLocale()
    if (active === language) return
    language = active
    refreshAll()
  }
  followLanguage()
  ctx.effect(() => ctx.locale.subscribe(followLanguage))
  listenToBell(ctx, refreshAll)
}

/** @param {Question} question @returns {Answer} */
export function useAnswer(question) {
  const key = JSON.stringify(question)
  const subscribe = useCallback((/** @type {() => void} */ reader) => watch(key, reader), [key])
  return useSyncExternalStore(subscribe, () => watches.get(key)?.answer ?? NOTHING_YET)
}

/** Presses a button of a part, and returns once that part shows what came of it. @param {Question} question @param {string} id */
export async function press(question, id) {
  const key = JSON.stringify(question)
  const answer = await ask({ ...question, press: id })
  if (answer) {
    await refresh(key)
    return answer.refusal
  }
  show(watches.get(key), { ...away(), afterPress: true })
  refresh(key)
  return undefined
}

/** @param {string} key @param {() => void} reader */
function watch(key, reader) {
  const isNew = !watches.has(key)
  const watched = watches.get(key) ?? { answer: NOTHING_YET, readers: new Set(), asking: false, outdated: false }
  watches.set(key, watched)
  watched.readers.add(reader)
  if (isNew) refresh(key)
  return () => {
    watched.readers.delete(reader)
    if (watched.readers.size === 0) watches.delete(key)
  }
}

function refreshAll() {
  for (const key of watches.keys()) refresh(key)
}

/** One request at a time, so that no old answer replaces a newer one. @param {string} key @param {number} [failures] in a row */
async function refresh(key, failures = 0) {
  const watched = watches.get(key)
  if (!watched) return
  watched.outdated = true
  if (watched.asking) return
  watched.asking = true
  let answer
  while (watched.outdated) {
    watched.outdated = false
    answer = await ask(JSON.parse(key))
    if (answer || !watched.answer.afterPress) show(watched, answer ?? away())
  }
  watched.asking = false
  // The bell rings when the app is back, but knows nothing of a request that was lost on its way.
  if (answer === undefined && failures < RETRY_MS.length) setTimeout(refresh, RETRY_MS[failures], key, failures + 1)
}

/** @param {Watch | undefined} watched @param {Omit<Answer, 'at'>} answer */
function show(watched, answer) {
  if (!watched) return
  watched.answer = { ...answer, at: performance.now() }
  for (const reader of watched.readers) reader()
}

const away = () => ({ refusal: appIsAway(language) })

/**
 * @param {Question & { press?: string }} question
 * @returns {Promise<Omit<Answer, 'at'> | null | undefined>} null if the app is away, and nothing if the plugin was not reached
 */
function ask(question) {
  return fetch(ROUTE, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ ...question, language }) })
    .then(response => response.ok ? response.json() : undefined)
    .catch(() => undefined)
}
