// Silence, and dropping a request.
import { deepEqual, equal, ok } from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import { promptly, setUp } from './app.mjs'
import { textOf } from './host.mjs'

const notices = [{ summary: 'Dropped', text: 'Be brief.' }]
const token = { type: 'text-delta', text: 'again ' }

/** A provider that sends one token and then nothing, until its connection is closed. */
function stalling() {
  const provider = {
    async * adapter({ signal }) {
      provider.signal = signal
      yield token
      if (!signal.aborted) await once(signal, 'abort')
      yield { type: 'finish', reason: { kind: 'aborted' } }
    },
  }
  return provider
}

async function dropped(t, order) {
  const scene = await setUp(t), provider = stalling()
  await scene.step({ droppable: true })
  const chunks = Array.fromAsync(scene.agent.request(provider.adapter))
  scene.app.say({ type: 'drop', agent: scene.agent.id, turn: 1, step: 1, code: 'UNSTUCK_SILENT', text: 'Closed.', of: 2, notices, ...order })
  return { ...scene, provider, chunks: await chunks }
}

test('a dropped request is closed and asked again, though the app has died meanwhile', async t => {
  const { app, agent, provider, chunks, logged } = await dropped(t, { again: true })
  const failure = { code: 'UNSTUCK_SILENT', message: 'Closed.' }
  deepEqual(chunks, [token, { type: 'finish', reason: { kind: 'error', failure } }])
  ok(provider.signal.aborted && !agent.abort.signal.aborted)

  app.kill()
  await logged(1)
  deepEqual(await promptly(agent.failRequest(failure)), { kind: 'retry' })
  deepEqual(agent.session.logged.map(event => event.type), ['llm/retry', 'llm/retry-started', 'user/message'])
  equal(textOf(agent.notices[0]), 'Be brief.')
})

test('a drop that is final is a failure like any other', async t => {
  const { app, agent, chunks } = await dropped(t, {})
  agent.failRequest(chunks[1].reason.failure)
  equal((await app.next('failure')).code, 'UNSTUCK_SILENT')
})

test("the person's stop still closes a request that can be dropped", async t => {
  const { agent, step } = await setUp(t), provider = stalling()
  await step({ droppable: true })
  const chunks = Array.fromAsync(agent.request(provider.adapter))
  agent.abort.abort()
  equal((await chunks)[1].reason.kind, 'aborted')
})

test('a response that has finished is not dropped', async t => {
  const { app, agent, step, sync } = await setUp(t)
  await step({ droppable: true })
  const finish = { type: 'finish', reason: { kind: 'stop' } }
  const stream = agent.request(async function * () { yield finish })
  deepEqual((await stream.next()).value, finish)
  app.say({ type: 'drop', agent: agent.id, turn: 1, step: 1, code: 'X', text: 'Late.' })
  await sync()
  equal((await stream.next()).done, true)
})

test('a request reaches DSH as it was unless the app asks, and so does any that is not the step', async t => {
  const { agent, step } = await setUp(t)
  const isUntouched = extra => agent.request(options => options.signal === agent.abort.signal, extra)
  await step()
  const summary = agent.request(options => [options.signal === agent.abort.signal], { purpose: 'compaction' })
  deepEqual(await Array.fromAsync(summary), [true])
  equal(isUntouched(), true)
  await step({ droppable: true })
  equal(isUntouched({ purpose: 'title' }), true)
  agent.logStep('call')
  equal(isUntouched(), true, 'as a tool might make one')
})

test('a short answer stands if the app has died before it', async t => {
  const { app, agent, step, logged } = await setUp(t)
  await step({ short: 800 })
  app.kill()
  await logged(1)
  const chunks = [token, { type: 'finish', reason: { kind: 'stop' } }]
  deepEqual(await promptly(Array.fromAsync(agent.request(() => chunks, { messages: [] }))), chunks)
})

test('a silence is reported when it has lasted, and never for a running tool', async t => {
  const { app, agent, step, sync, pass } = await setUp(t)
  await step({ silenceMs: 9000 })
  agent.request(() => {})
  pass(8999)
  await sync()
  deepEqual(app.all('silent'), [])
  pass(1)
  const { turn, step: number, provider } = await app.next('silent')
  deepEqual([turn, number, provider], [1, 1, 'deepseek'])

  await step({ silenceMs: 9000 })
  agent.request(() => {})
  agent.logStep('slow')
  pass(60_000)
  await sync()
  equal(app.all('silent').length, 1)
})
