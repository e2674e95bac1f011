// The wheel keeps the directory picker where DSH Web's workspace controller does not look, so the controller's row fails
// and the page lists no session. This plugin starts the controller in its place.
import { registerHooks } from 'node:module'

const dsh = 'file:///snapshot/node/node_modules/@deepseek-ai/dsh/node_modules/@deepseek-ai/'
const controller = new URL('dsh-web-app/node_modules/@deepseek-ai/dsh-api-workspace-controller/lib/index.js?dshtest', dsh).href
const besidePicker = new URL('dsh-host-directory-picker-browse/lib/index.js', dsh).href

export async function apply(ctx) {
  registerHooks({
    resolve(specifier, context, next) {
      const misplaced = specifier.endsWith('/dsh-host-directory-picker')
      return next(specifier, misplaced ? { ...context, parentURL: besidePicker } : context)
    },
  })
  ctx.plugin((await import(controller)).default)
}
