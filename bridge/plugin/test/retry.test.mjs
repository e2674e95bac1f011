// The wait before a retry, whose timer is the plugin's own.
import { deepEqual, equal } from 'node:assert/strict'
import { test } from 'node:test'
import { promptly, setUp } from './app.mjs'
import { message } from './host.mjs'

const RETRY = { kind: 'retry' }
const UNTOUCHED = { leftToDSH: { mode: 'normal' } }
const WITHOUT_POLICY = { leftToDSH: undefined }

/** Fails a request and gives the first order about it. */
async function failed(t, firstOrder, failure) {
  const scene = await setUp(t), { app, agent, sync } = scene
  const outcome = agent.failRequest(failure), asked = await app.next('failure')
  const order = async order => {
    app.say({ type: 'order', agent: agent.id, id: asked.id, ...order })
    await sync()
  }
  await order(firstOrder)
  return { ...scene, outcome, asked, order }
}

test('a wait lasts exactly as ordered, and is logged', async t => {
  const failure = { code: 'RATE_LIMIT', status: 429, message: 'slow down', providerRetryAfterMs: 1500 }
  const { app, host, pass, outcome, asked } = await failed(t, { action: 'wait', ms: 2000, log: 'retry 1 of 4' }, failure)

  deepEqual([asked.code, asked.status, asked.retryAfterMs, asked.policy], ['RATE_LIMIT', 429, 1500, 'normal'])
  deepEqual(host.log, ['dsh-unstuck: retry 1 of 4'])
  pass(1999)
  equal(await promptly(outcome), 'pending')
  pass(1)
  deepEqual(await outcome, RETRY)
  equal((await app.next('waited')).how, 'elapsed')
})

test('a later order moves the end of the wait', async t => {
  const { pass, outcome, order } = await failed(t, { action: 'wait', ms: 1000 })
  await order({ action: 'wait', ms: 5000 })

  pass(4999)
  equal(await promptly(outcome), 'pending')
  pass(1)
  deepEqual(await outcome, RETRY)
})

test("giving up keeps DSH's own retries from stacking", async t => {
  const { outcome, order } = await failed(t, { action: 'wait', ms: 1000 })
  await order({ action: 'fail' })

  deepEqual(await outcome, WITHOUT_POLICY)
})

test('a failure that DSH repairs itself goes on untouched', async t => {
  const { outcome, asked } = await failed(t, { action: 'pass' }, { code: 'IMAGE_OFFLOAD_REQUIRED', message: 'too large' })

  equal(asked.code, 'IMAGE_OFFLOAD_REQUIRED')
  deepEqual(await outcome, UNTOUCHED)
})

test("the user's stop ends a wait at once", async t => {
  const { app, agent, outcome } = await failed(t, { action: 'wait', ms: 60_000 })
  agent.abort.abort()

  deepEqual(await promptly(outcome), UNTOUCHED)
  equal((await app.next('waited')).how, 'stopped')
})

test('a wait ends on time although the app has died', async t => {
  const { app, pass, outcome, logged } = await failed(t, { action: 'wait', ms: 3000 })
  app.kill()
  await logged(1)

  equal(await promptly(outcome), 'pending')
  pass(3000)
  deepEqual(await outcome, RETRY)
})

test('an order that comes after the deadline starts no wait', async t => {
  const { app, agent, pass } = await setUp(t)
  const outcome = agent.failRequest()
  await app.next('failure')
  pass(250)

  deepEqual(await outcome, UNTOUCHED)
  equal((await app.next('waited')).how, 'missed')
})

for (const order of [{ action: 'wait' }, { action: 'wait', ms: -1 }, { action: 'wait', ms: '9' }, { action: 'wait', ms: 2 ** 31 }, { action: 7 }]) {
  test(`the senseless order ${JSON.stringify(order)} leaves the failure to DSH`, async t => {
    const { outcome } = await failed(t, order)

    deepEqual(await promptly(outcome), UNTOUCHED)
  })
}

test("a person's message during the wait retries at once", async t => {
  const { agent, outcome } = await failed(t, { action: 'wait', ms: 60_000 })
  agent.followup(message('Try now.'))

  deepEqual(await promptly(outcome), RETRY)
})

test("each wait is one row in DSH's chat, in chains that never outgrow their limit", async t => {
  const { app, agent, pass, sync } = await setUp(t)
  for (const of of [2, 2, 2, 5, -1, undefined, undefined]) {
    const outcome = agent.failRequest(), { id } = await app.next('failure')
    for (const ms of [900, 100]) app.say({ type: 'order', agent: agent.id, id, action: 'wait', ms, of })
    await sync()
    pass(100)
    await outcome
  }

  const rows = agent.session.logged.filter(event => event.type === 'llm/retry').map(event => event.data)
  deepEqual(rows.map(row => `${row.retry}/${'maxRetries' in row ? row.maxRetries : row.mode}`), ['1/2', '2/2', '1/2', '1/5', '1/always', '2/always'])
  deepEqual([new Set(rows.map(row => row.retryId)).size, new Set(rows.map(row => row.policyKey)).size], [4, 4])
  equal(agent.session.logged.length, 12, 'each row is also marked as started')
})
