// The page's end of the plugin's bell.
/** @import { Context } from './types.js' */

const PATH = '/api/unstuck/bell'
/** Enough for an upgrade of the plugin. After these it waits until DSH's own connection is new, or the tab is looked at. */
export const RETRY_MS = [300, 1000, 3000, 10_000]

/** @param {Context} ctx @param {() => void} rung is also called whenever a ring may have been missed */
export function listenToBell(ctx, rung) {
  /** @type {WebSocket | undefined} */
  let socket
  /** @type {number | undefined} */
  let timer
  let failures = 0

  function close() {
    clearTimeout(timer)
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close()
  }

  function open() {
    close()
    socket = ctx.connection.openWebSocket(PATH)
    socket.onmessage = rung
    socket.onopen = () => {
      failures = 0
      rung()
    }
    socket.onclose = () => {
      if (failures < RETRY_MS.length) timer = setTimeout(open, RETRY_MS[failures++])
    }
  }

  // A phone that has slept keeps a dead socket, and a countdown that has stood still.
  const openIfSeen = () => document.hidden || open()

  ctx.effect(() => {
    open()
    document.addEventListener('visibilitychange', openIfSeen)
    return () => {
      document.removeEventListener('visibilitychange', openIfSeen)
      close()
    }
  })
  ctx.on('connection/reset', () => {
    failures = 0
    open()
  })
}
