// What a new connection is told.
import { deepEqual, equal } from 'node:assert/strict'
import { test } from 'node:test'
import { setUp } from './app.mjs'

/** Returns what the plugin says by itself to the next connection. */
async function reconnect({ app, logged, pass, sync }, whileAway) {
  app.socket.destroy()
  await logged(1)
  await whileAway?.()
  const before = app.received.length
  pass(2000)
  await app.welcome()
  await logged(2)
  await sync()
  return app.received.slice(before + 1, -1)
}

async function paused(t) {
  const scene = await setUp(t), { app, agent, step } = scene
  await step()
  app.say({ type: 'keep', agent: agent.id, memo: 'the pause', text: 'Paused:\u001b[2J why.' })
  await step({ hold: true })
  await agent.endTurn('blocked')
  return scene
}

test('a memo comes back, and says whether the agent has gone on since', async t => {
  const scene = await paused(t)
  const [, memo, applied, missed, idle] = await reconnect(scene)
  deepEqual([applied.type, applied.id], ['applied', scene.app.all('step').at(-1).id])
  deepEqual([memo.memo, missed.movedOn, idle.end], ['the pause', false, 'blocked'])
})

test('without the app a pause holds nobody, and is not brought back', async t => {
  const scene = await paused(t)
  const told = await reconnect(scene, async () => equal((await scene.agent.preStep()).kind, 'enter'))
  equal(told.find(({ type }) => type === 'missed').movedOn, true)
})

for (const kind of ['error', 'max-tokens', 'completed']) {
  test(`a turn that ended as ${kind} while the app was away`, async t => {
    const scene = await setUp(t)
    await scene.step()
    const told = await reconnect(scene, () => scene.agent.endTurn(kind))
    deepEqual([told.map(packet => packet.type), told.at(-1).end], [['agent', 'missed', 'idle'], kind])
  })
}

test('an open question is told again, and closed when the last is answered', async t => {
  const scene = await setUp(t), { app, agent, step, sync } = scene
  await step()
  agent.session.append('tool/call', { callId: 'ask', name: 'ask_user_question' })
  agent.session.append('approval/asked', { id: 'approval' })
  equal((await reconnect(scene)).at(-1).what, 'answer')

  agent.logStep('ask')
  agent.session.append('approval/decided', { id: 'approval' })
  await sync()
  deepEqual(app.all('asking').slice(-2).map(packet => packet.what), ['approval', undefined])
})

test('a DSH that ends while its agent is paused says why, as plain text', async t => {
  const { unload } = await paused(t)
  const printed = t.mock.method(console, 'error', () => {})
  unload()
  deepEqual(printed.mock.calls.map(call => call.arguments), [['Paused: [2J why.']])
})
