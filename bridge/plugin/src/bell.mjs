// Tells each open page when to ask again, through a websocket that carries nothing but empty messages. A request that is
// held open would take one of the six connections that a browser allows for all of DSH's tabs.
/** @import { IncomingMessage } from 'node:http' */
/** @import { Socket } from 'node:net' */
/** @import { Context } from './types.js' */
import { createHash } from 'node:crypto'
import { attempt } from './support.mjs'

// From RFC 6455. Node has no server for it, and the plugin may import nothing else.
const KEY_SUFFIX = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11'
const EMPTY_MESSAGE = Buffer.from([0x81, 0])
const GOODBYE = Buffer.from([0x88, 0])

/** @param {Context} ctx @param {string} path @returns {() => void} what rings it */
export function openBell(ctx, path) {
  /** @type {Set<Socket>} */
  const pages = new Set()

  /** @param {Socket} socket */
  const hangUp = socket => pages.delete(socket) && socket.end(GOODBYE)

  /** @param {any} connection DSH's service @param {IncomingMessage} request @param {Socket} socket */
  function accept(connection, request, socket) {
    const { peer, rejection = 403 } = connection.admit(request)
    if (peer?.principal.kind !== 'owner') return socket.end(`HTTP/1.1 ${rejection} Refused\r\nConnection: close\r\n\r\n`)
    const proof = createHash('sha1').update(request.headers['sec-websocket-key'] + KEY_SUFFIX).digest('base64')
    socket.write(`HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${proof}\r\n\r\n`)
    pages.add(socket)
    // A page sends nothing but its goodbye.
    for (const event of ['data', 'end', 'close']) socket.on(event, () => hangUp(socket))
    return socket.setKeepAlive(true).unref()
  }

  ctx.inject(['connection', 'webServer'], web => {
    attempt(() => web.effect(() => {
      const handler = (/** @type {IncomingMessage} */ request, /** @type {Socket} */ socket) => accept(web.get('connection'), request, socket)
      const unregister = web.get('webServer').registerUpgrade({ path, handler })
      return () => attempt(() => {
        unregister()
        pages.forEach(hangUp)
      })
    }))
  })

  return () => {
    for (const socket of pages) {
      if (socket.writableLength === 0) socket.write(EMPTY_MESSAGE)
    }
  }
}
