// Opens the session that a link from Unstuck names. DSH has no address for one.
/** @import { Context } from './types.js' */

/** @param {Context} ctx */
export function followLinks(ctx) {
  function follow() {
    const session = new URLSearchParams(location.hash.slice(1)).get('unstuck-open')
    const { phase, byId } = ctx.sessions.list.getSnapshot()
    if (!session || phase !== 'ready' || !Object.hasOwn(byId, session)) return
    history.replaceState(history.state, '', location.pathname + location.search) // or a reload would lead back to it
    ctx.uiWorkspace.openSession(session)
  }
  // After DSH's own listeners, one of which opens the session that was open last.
  const followSoon = () => { setTimeout(follow) }

  ctx.effect(() => {
    addEventListener('hashchange', follow)
    return () => removeEventListener('hashchange', follow)
  })
  ctx.effect(() => ctx.sessions.list.subscribe(() => location.hash && followSoon()))
  followSoon()
}
