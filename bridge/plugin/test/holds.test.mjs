import { deepEqual, equal } from 'node:assert/strict'
import { test } from 'node:test'
import { promptly, setUp } from './app.mjs'
import { Agent, message, textOf } from './host.mjs'

const OUTLASTS_MS = 20_000

/** A paused agent with a subagent, and one beneath that which the plugin has yet to meet. */
async function pausedFamily(t, action = 'wait') {
  const scene = await setUp(t)
  const { app, host, agent } = scene
  const under = parent => new Agent(host, { origin: 'subagent', parentSession: parent.id })
  const child = under(agent), grandchild = under(child)
  const hold = (holder, action) => app.say({ type: 'hold', agent: holder.id, action, ms: OUTLASTS_MS })
  await scene.step()
  await app.answer(child.preStep(message('Help.')), 'step')
  hold(agent, action)
  await scene.sync()
  /** Begins a step, and returns once the subagent waits in it. */
  async function beginHeldStep(subagent, ...messages) {
    const step = subagent.preStep(...messages)
    await app.answer(undefined, 'step')
    await app.answer(undefined, 'held')
    await scene.sync()
    equal(await promptly(step), 'pending')
    return { step }
  }
  return { ...scene, child, grandchild, hold, beginHeldStep }
}

async function readAll(chunks) {
  for await (const chunk of chunks) void chunk
}

test('a new subagent waits before its first step, at any depth, and then takes it', async t => {
  const { agent, grandchild, hold, beginHeldStep } = await pausedFamily(t)
  const prompt = message('Do this part.')
  const { step } = await beginHeldStep(grandchild, prompt)

  hold(agent, '')
  deepEqual(await step, { kind: 'enter', messages: [prompt] })
})

test('a retry and a summary wait too', async t => {
  const { app, agent, child, hold, sync } = await pausedFamily(t)
  let requests = 0
  const provider = () => [requests++]
  const streams = [readAll(child.request(provider)), readAll(child.request(provider, { purpose: 'compaction' }))]
  await app.answer(undefined, 'held')
  await sync()
  equal(requests, 0)

  hold(agent, '')
  await Promise.all(streams)
  equal(requests, 2)
})

test('a hold outlasts a restart of the app, and not its death', async t => {
  let now = 0
  t.mock.method(performance, 'now', () => now)
  const { app, child, grandchild, beginHeldStep, pass, logged } = await pausedFamily(t)
  const { step } = await beginHeldStep(child)
  app.kill()
  await logged(1)

  now += OUTLASTS_MS - 1
  pass(OUTLASTS_MS)
  const newcomer = grandchild.preStep(message('Do this part.'))
  equal(await promptly(Promise.race([step, newcomer])), 'pending')
  now += 1
  pass(OUTLASTS_MS)
  deepEqual([(await step).kind, (await newcomer).kind], ['enter', 'enter'])
})

test('a frozen app holds nobody for good', async t => {
  let now = 0
  t.mock.method(performance, 'now', () => now)
  const { app, child, beginHeldStep, pass, logged } = await pausedFamily(t)
  const { step } = await beginHeldStep(child)
  pass(OUTLASTS_MS)
  await app.next('held')
  pass(250)
  await logged(1)

  now += OUTLASTS_MS
  pass(OUTLASTS_MS)
  equal((await step).kind, 'enter')
})

test('the step that waited reads the instruction of a Resume', async t => {
  const { app, agent, child, hold, beginHeldStep } = await pausedFamily(t)
  const { step } = await beginHeldStep(child)

  app.say({ type: 'wake', agent: child.id, text: 'Write a new file.' })
  hold(agent, '')
  deepEqual((await app.answer(step, 'step')).messages.map(textOf), ['Write a new file.'])
  equal(app.all('step').at(-1).person, true)
})

test("what a person types to a held subagent gets one step, and the hold the next", async t => {
  const { app, child, beginHeldStep } = await pausedFamily(t)
  const { step } = await beginHeldStep(child)
  const typed = { ...message('How far are you?'), source: { kind: 'user', rpcId: '1' } }

  child.followup(typed)
  deepEqual((await app.answer(step, 'step')).messages, [typed])
  await beginHeldStep(child)
})

test('a subagent that is to end is refused even its first step, and parks nothing', async t => {
  const { app, grandchild } = await pausedFamily(t, 'end')

  deepEqual(await app.answer(grandchild.preStep(message('Do this part.')), 'step'), { kind: 'reject' })
  deepEqual(grandchild.inbox.nextStep, [])
})

test('no subagent is ended while the app is away', async t => {
  const { app, child, logged } = await pausedFamily(t, 'end')
  app.kill()
  await logged(1)

  equal((await child.preStep()).kind, 'enter')
})
