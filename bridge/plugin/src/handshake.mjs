// Where the app is, and what the two ends tell each other first.
/** @import { Context, Packet } from './types.js' */
import { randomUUID } from 'node:crypto'
import { readFileSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { attempt, digest, name } from './support.mjs'

const MAX_SOCKET_PATH = 103
const DSH_PACKAGES = ['@deepseek-ai/dsh', '@deepseek-ai/dsh-desktop-host']

/** The plugin's version. It is read now, because an upgrade rewrites the file. */
export const fingerprint = attempt(() => digest(readFileSync(new URL(import.meta.url))))

// A pid comes round again, and in a container every time. This outlives a reload of the plugin.
const processId = /** @type {any} */ (globalThis)[Symbol.for(`${name}/process`)] ??= randomUUID()

/** The app's. */
export const folder = () => resolve(process.env.UNSTUCK_HOME || join(homedir(), '.unstuck'))

/** Where the app may be listening. Another user's socket is never trusted. */
export function addresses() {
  const dir = folder()
  if (process.platform === 'win32') return [`\\\\.\\pipe\\unstuck-${digest(dir.toLowerCase())}`]
  const uid = process.getuid?.()
  return [join(dir, 'unstuck.sock'), `/tmp/unstuck-${uid}/${digest(dir)}.sock`]
    .filter(path => Buffer.byteLength(path) <= MAX_SOCKET_PATH && attempt(() => statSync(path).uid) === uid)
}

/** DSH 0.2 says where its package.json is. In 0.1 that is above the script that Node runs. @param {Context} ctx @returns {string | undefined} */
export function dshVersion(ctx) {
  const manifest = attempt(() => {
    const path = ctx.get('profileContext')?.installAnchor ?? join(realpathSync(process.argv[1]), '../../package.json')
    return JSON.parse(readFileSync(path, 'utf8'))
  })
  return DSH_PACKAGES.includes(manifest?.name) ? manifest.version : undefined
}

/** @param {string} nonce @param {string | undefined} dsh its version */
export function hello(nonce, dsh) {
  const home = process.env.DSH_HOME?.trim() ? process.env.DSH_HOME : '~/.dsh'
  return {
    type: 'hello',
    process: processId,
    pid: process.pid,
    plugin: fingerprint,
    dsh,
    home: resolve(home.replace(/^~(?=$|[\\/])/, homedir)),
    nonce,
  }
}

/**
 * Node cannot tell whose a Windows pipe is, so there the app must show that it can read the user's folder.
 * @param {Packet} welcome @param {string} nonce
 */
export function proves(welcome, nonce) {
  return attempt(() => welcome.proof === digest(readFileSync(join(folder(), 'pipe.key'), 'utf8') + nonce))
}
