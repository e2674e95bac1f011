// Tells the app that DSH is alive, and how it ends: a connection that just closes is a crash.
/** @import { Agents } from './agents.mjs' */
/** @import { Context } from './types.js' */
import { isShutdown } from './cancels.mjs'
import { markQuit } from './quitmarks.mjs'
import { attempt } from './support.mjs'

const REJECTION = 'unhandledRejection'
const EXCEPTION = 'uncaughtExceptionMonitor' // which only looks on

/** @param {Context} ctx @param {Agents} agents */
export function reportQuits(ctx, agents) {
  const { link } = agents
  agents.onOrderForAny('ping', () => link.sendNow({ type: 'pong' }))

  let hasFailed = false
  // DSH may end its turns before it unloads the plugin, or afterwards.
  agents.onEvent(['turn/end'], (tracked, { data }) => {
    const top = agents.topOf(tracked)
    const endsFamily = top === tracked || top.agent.status === 'idle' // a parent at work may have cancelled its child
    if (!hasFailed && isShutdown(data.reason.reason) && endsFamily) markQuit(top)
  })
  ctx.effect(() => () => attempt(() => {
    link.sendNow({ type: 'bye' })
    for (const tracked of agents.all()) {
      if (!hasFailed && tracked.agent.status === 'running') markQuit(agents.topOf(tracked))
    }
  }))

  // DSH answers an error that nobody handles by shutting down in good order, which is still nobody's wish.
  const failing = () => {
    hasFailed = true
    attempt(() => link.sendNow({ type: 'failing' }))
  }
  listenToProcess(ctx, EXCEPTION, failing)
  if (process.listenerCount(REJECTION) === 0) return
  listenToProcess(ctx, REJECTION, error => {
    failing()
    if (process.listenerCount(REJECTION) === 1) throw error // as Node does where nobody listens
  })
}

/** @param {Context} ctx @param {any} event @param {(error: unknown) => void} listener */
function listenToProcess(ctx, event, listener) {
  ctx.effect(() => {
    process.prependListener(event, listener)
    return () => process.off(event, listener)
  })
}
