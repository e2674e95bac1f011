// Tells the app where DSH Web's page is, so that it can lead the person to a session.
/** @import { Agents } from './agents.mjs' */
/** @import { Context } from './types.js' */
import { attempt } from './support.mjs'

/** @param {Context} ctx @param {Agents} agents */
export function reportAddress(ctx, agents) {
  if (ctx.get('profileContext')?.name === 'desktop') return // its page is in its own window, and no browser is signed in
  /** @type {string[]} */
  let urls = []
  const report = () => agents.link.send({ type: 'address', urls })
  agents.onEachConnection(() => urls.length > 0 && report())
  // This service comes once the listener has its port, and anew if that moves. DSH 0.1 has none.
  ctx.inject(['webApp'], web => {
    attempt(() => web.effect(() => {
      // The first is where DSH has signed the browser in: --public-url, or else the listener.
      urls = [attempt(() => web.get('webApp').getAdvertisedUrl()), attempt(() => web.get('webServer').getOrigin())].filter(Boolean)
      report()
      return () => {
        urls = []
        attempt(report)
      }
    }))
  })
}
