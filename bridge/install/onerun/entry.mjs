// The plugin as `unstuck exec` loads it. It gets a list of copies to itself, since preload.cjs has blocked the shared one.
import { apply as applyPlugin, name } from './dsh-unstuck.mjs'

export { name }

/** @type {typeof applyPlugin} */
export function apply(ctx, config) {
  const key = Symbol.for(name)
  const shared = Reflect.get(globalThis, key)
  Reflect.set(globalThis, key, [])
  try {
    applyPlugin(ctx, config)
  } finally {
    Reflect.set(globalThis, key, shared)
  }
}
