// Node runs this before the script of each process that `unstuck exec` starts, however many wrappers lie between.
// In DSH it adds the patch that loads the plugin. In any other program, and once the run has ended, it does nothing.
// The file stays, because a process that a run left behind may still name it in NODE_OPTIONS. It is safe to delete.
const { existsSync, readFileSync, realpathSync } = require('node:fs')
const { join } = require('node:path')
const { isMainThread } = require('node:worker_threads')

const DSH = '@deepseek-ai/dsh'
const COPIES = Symbol.for('dsh-unstuck')
const RUN_OPTIONS = /--require="(?:[^"\\]|\\.)*" --conditions=unstuck-run:(\S+)/g

/** @param {() => boolean} test */
function passes(test) {
  try {
    return test()
  } catch {
    return false
  }
}

function isDshScript() {
  return JSON.parse(readFileSync(join(realpathSync(process.argv[1]), '../../package.json'), 'utf8')).name === DSH
}

/** DSH as one executable has not unpacked its files yet, but carries a list of them. */
function isDshExecutable() {
  const files = /** @type {ArrayBuffer} */ (require('node:sea').getRawAsset('__pkg_manifest__'))
  return Buffer.from(files).includes(`${DSH}/package.json`)
}

/** @param {string} patch */
function addPatch(patch) {
  const args = process.argv.slice(2)
  if (args[0] === 'plugin' || args.includes('--dump-default-config')) return // these refuse a patch, and start no agent
  // A bare word such as `web` or `headless` names the profile, and only in first place.
  const namesProfile = args.length > 0 && !args[0].startsWith('-')
  process.argv.splice(namesProfile ? 3 : 2, 0, '--patch', patch)
}

/** What DSH starts is no part of the run: neither an agent's commands, nor DSH itself again as a helper. */
function leaveOptions() {
  process.env.NODE_OPTIONS = process.env.NODE_OPTIONS?.replace(RUN_OPTIONS, '').trim()
  if (!process.env.NODE_OPTIONS) delete process.env.NODE_OPTIONS
}

function joinRun() {
  const innermost = [...(process.env.NODE_OPTIONS ?? '').matchAll(RUN_OPTIONS)].pop()
  if (!innermost) return
  const home = decodeURIComponent(innermost[1])
  const patch = join(home, 'plugin', 'patch.json')
  if (!existsSync(patch)) return
  addPatch(patch)
  leaveOptions()
  process.env.UNSTUCK_HOME = home // a wrapper may have set its own
  // Of the plugin's copies the first in this list works. With that place taken, an installed one stands by.
  Object.assign(globalThis, { [COPIES]: [Object.assign(() => {}, { version: 'all' })] })
}

if (isMainThread && [isDshScript, isDshExecutable].some(passes)) joinRun()
