// Node runs this before the script of each process that `unstuck exec` starts, however many wrappers lie between.
// In DSH it adds the patch that loads the plugin. In any other program it does nothing.
const { readFileSync, realpathSync } = require('node:fs')
const { join } = require('node:path')
const { isMainThread } = require('node:worker_threads')

/** @type {{ home: string, option: string }} */
const { home, option } = JSON.parse(readFileSync(join(__dirname, 'run.json'), 'utf8'))

function isDsh() {
  try {
    return JSON.parse(readFileSync(join(realpathSync(process.argv[1]), '../../package.json'), 'utf8')).name === '@deepseek-ai/dsh'
  } catch {
    return false
  }
}

function addPatch() {
  const args = process.argv.slice(2)
  if (args[0] === 'plugin' || args.includes('--dump-default-config')) return // these refuse a patch, and start no agent
  // A bare word such as `web` or `headless` names the profile, and only in first place.
  const namesProfile = args.length > 0 && !args[0].startsWith('-')
  process.argv.splice(namesProfile ? 3 : 2, 0, '--patch', join(__dirname, 'patch.json'))
}

/** What an agent starts is no part of the run, and may use a Node that is too old for the option. */
function leaveOptions() {
  process.env.NODE_OPTIONS = process.env.NODE_OPTIONS?.replace(option, '').trim()
  if (!process.env.NODE_OPTIONS) delete process.env.NODE_OPTIONS
}

if (isMainThread && isDsh()) {
  addPatch()
  leaveOptions()
  process.env.UNSTUCK_HOME = home // a wrapper may have set its own
  // Of the plugin's copies the first in this list works. With that place taken, an installed one stands by.
  Object.assign(globalThis, { [Symbol.for('dsh-unstuck')]: [() => {}] })
}
