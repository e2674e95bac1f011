// Passes the questions of the script in DSH Web's page to the app, behind DSH's own sign-in.
/** @import { Agents } from './agents.mjs' */
/** @import { Link } from './link.mjs' */
/** @import { Context } from './types.js' */
import { openBell } from './bell.mjs'
import { attempt, isText } from './support.mjs'

const ROUTE = '/api/unstuck'
const FIELDS = ['part', 'language', 'session', 'report', 'press']
const MAX_REQUEST = 4096
/** Resume may wait for DSH to load a session. No agent waits for this. */
const ANSWER_MS = 6000

/** That of the page which asked last, since DSH's host does not know what a browser speaks. */
export let pageLanguage = ''

/** @param {Context} ctx @param {Agents} agents */
export function servePage(ctx, agents) {
  const ring = openBell(ctx, `${ROUTE}/bell`)
  agents.onOrderForAny('changed', ring)
  agents.onOrderForAny('welcome', ring)
  agents.onOrderForAny('part', (_, late) => late && ring()) // the page was told that the app is away
  agents.link.onLost = ring

  ctx.inject(['connection'], web => {
    attempt(() => web.get('connection').fetch.register({
      path: ROUTE,
      methods: ['POST'],
      requestBody: 'buffered',
      fetch: (/** @type {Request} */ request) => answer(agents.link, request).catch(() => new Response('not a question for Unstuck', { status: 400 })),
    }))
  })
}

/** Answers null while the app is away. @param {Link} link @param {Request} asked */
async function answer(link, asked) {
  const body = await asked.text()
  if (body.length > MAX_REQUEST) return new Response(`longer than ${MAX_REQUEST} characters`, { status: 413 })
  const request = Object.fromEntries(Object.entries(JSON.parse(body)).filter(([field, value]) => FIELDS.includes(field) && isText(value)))
  pageLanguage = request.language ?? pageLanguage
  if (request.press && !link.answering) return Response.json(null) // or the app might act on it much later
  const reply = await link.ask({ type: 'part', id: link.newId(), request }, ANSWER_MS)
  return Response.json(reply?.result ?? null)
}
