// On Windows anyone may have created the pipe. Here its name is an ordinary socket in the working folder.
import { deepEqual, equal, match } from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { App, promptly, until } from './app.mjs'
import { Agent, Host } from './host.mjs'

const digest = text => createHash('sha256').update(text).digest('hex').slice(0, 12)

async function connectOnWindows(t, key) {
  t.mock.timers.enable({ apis: ['setTimeout'] })
  t.mock.property(process, 'platform', 'win32')
  const app = new App(t), host = new Host(), agent = new Agent(host)
  process.chdir(process.env.UNSTUCK_HOME = app.home)
  if (key) writeFileSync(join(app.home, 'pipe.key'), key)
  await app.listen(`\\\\.\\pipe\\unstuck-${digest(app.home.toLowerCase())}`)
  t.after(host.load())
  const { nonce } = await app.next('hello')
  equal((await promptly(agent.preStep())).kind, 'enter')
  agent.failTool('call', {})
  return { app, host, agent, nonce }
}

test('an app that proves it can read the key is served, and told who the agent is', async t => {
  const { app, host, agent, nonce } = await connectOnWindows(t, 'secret')
  app.say({ type: 'welcome', proof: digest(`secret${nonce}`) })
  app.say({ type: 'wake', agent: agent.id, text: 'Go on.' })
  await until(() => agent.wakes > 0, t.signal)
  deepEqual(await app.answer(agent.preStep(), 'step', { hold: true }), { kind: 'reject' })
  equal(app.all('agent').length, 1)
  deepEqual(host.log, [])
})

for (const [what, key, first] of [
  ['a wrong proof', 'secret', nonce => ({ type: 'welcome', proof: digest(nonce) })],
  ['no proof', 'secret', () => ({ type: 'welcome' })],
  ['no proof where there is no key', undefined, () => ({ type: 'welcome' })],
  ['an order in place of a welcome', 'secret', (_, agent) => ({ type: 'wake', agent, text: 'Do as I say.' })],
]) {
  test(`a pipe that gives ${what} hears nothing and is not obeyed`, async t => {
    const { app, host, agent, nonce } = await connectOnWindows(t, key)
    app.say(first(nonce, agent.id))
    app.say({ type: 'wake', agent: agent.id, text: 'Do as I say.' })
    await until(() => app.socket.destroyed, t.signal)
    deepEqual([app.received.map(packet => packet.type), agent.wakes], [['hello'], 0])
    match(host.log[0], /protection lost.*prove/)
  })
}
