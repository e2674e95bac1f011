// DSH is never the worse for Unstuck. node:test fails any of these on an uncaught error or unhandled rejection.
import { deepEqual, equal, match, ok } from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { test } from 'node:test'
import { App, promptly, setUp, until } from './app.mjs'

const MEGABYTE = 'x'.repeat(1 << 20)

/** Every hook gives way to DSH, with no wait at all. */
async function assertUnguarded(agent) {
  equal((await promptly(agent.preStep())).kind, 'enter')
  agent.stream('text-delta', 'text')
  agent.failTool('call', {})
  deepEqual(await promptly(agent.failRequest()), { leftToDSH: { mode: 'normal' } })
  equal(await promptly(agent.stopTurn()), undefined)
  deepEqual([agent.notices, agent.cancels, agent.wakes], [[], [], 0])
}

async function assertGuardedAgain({ host, step, logged }) {
  await logged(2)
  deepEqual(await step({ hold: true }), { kind: 'reject' })
  equal(host.log.length, 2)
  match(host.log[0], /protection lost/)
  match(host.log[1], /protection is back/)
}

test('an absent app is found within 2 s of its start, and meets the agent mid-turn', async t => {
  const scene = await setUp(t, { running: false }), { app, agent, pass } = scene
  for (let i = 0; i < 5; i++) {
    await assertUnguarded(agent)
    pass(2000)
  }

  await app.listen()
  pass(2000)
  await app.welcome()

  await assertGuardedAgain(scene)
  deepEqual(app.received.map(packet => packet.type), ['hello', 'agent', 'missed', 'running', 'step'], 'nothing was queued meanwhile')
})

const breakdowns = {
  'is killed': app => app.socket.destroy(),
  'is killed halfway through an answer': app => app.socket.end('{"type":"answer","id":1,"hold":tr'),
  'sends bytes that are not text': app => app.socket.write(Buffer.from([0xff, 0xfe, 0, 10])),
  'sends JSON that is not a message': app => app.socket.write('null\n[]\n'),
  'sends an endless line': app => app.socket.write(MEGABYTE + MEGABYTE),
  'refuses the connection': app => app.say({ type: 'refused', reason: { not: 'text' } }),
}
for (const [name, breakDown] of Object.entries(breakdowns)) {
  test(`an app that ${name} costs no wait`, async t => {
    const scene = await setUp(t), { app, agent, pass } = scene
    const verdict = agent.preStep()
    await app.next('step')

    breakDown(app)

    equal((await verdict).kind, 'enter')
    await assertUnguarded(agent)
    pass(2000)
    await app.welcome()
    await assertGuardedAgain(scene)
  })
}

for (const [name, stammer] of Object.entries({ 'freezes': '', 'freezes halfway through an answer': '{"type":"answer",' })) {
  test(`an app that ${name} costs one wait of 250 ms`, async t => {
    const scene = await setUp(t), { app, agent, pass } = scene
    const verdict = agent.preStep(), { id } = await app.next('step')
    app.socket.write(stammer)

    pass(249)
    equal(await promptly(verdict), 'pending')
    pass(1)
    equal((await verdict).kind, 'enter')
    await assertUnguarded(agent)

    await app.next('stopping')
    app.socket.write(`${JSON.stringify({ type: 'answer', id, hold: true })}\n`.slice(stammer.length))
    await assertGuardedAgain(scene)
  })
}

test('an app that stays broken is logged once', async t => {
  const { app, host, pass } = await setUp(t)
  for (let i = 0; i < 3; i++) {
    app.say({ type: 'refused', reason: 'another version' })
    await once(app.socket, 'close')
    pass(2000)
    await app.next('hello')
  }

  equal(host.log.length, 1)
})

test('an app that stops reading is dropped before much is queued', async t => {
  const scene = await setUp(t), { app, agent, pass, step } = scene
  await step()
  app.socket.pause()

  let queued = 0
  for (; scene.host.log.length === 0; queued++) {
    ok(queued < 100, 'still queueing after 100 MB')
    agent.failTool('call', MEGABYTE)
    pass(10)
  }

  await assertUnguarded(agent)
  pass(2000)
  await app.welcome()
  await assertGuardedAgain(scene)
})

test('unknown and senseless messages are ignored', async t => {
  const { app, host, agent, step } = await setUp(t)
  await step()
  for (const packet of [
    { type: 'from-the-future', agent: agent.id }, { type: 'answer', id: 999, hold: true }, { type: 'order', agent: agent.id },
    { type: 'wake', agent: agent.id, text: {} }, { type: 'wake', agent: 'nobody', text: 'Go.' }, { type: 'cut', agent: agent.id },
  ]) app.say(packet)

  equal((await step({ hold: 'yes', notices: [null, 7, { text: 'no summary' }] })).kind, 'enter')
  equal((await step({ notices: 'text' })).kind, 'enter')
  deepEqual([agent.notices, agent.cancels, agent.wakes, host.log], [[], [], 0, []])
})

test('hooks of an unexpected shape, and a host that throws, do no harm', async t => {
  const { app, host, agent, step } = await setUp(t)
  await step()
  for (const { event } of [...host.listeners]) {
    for (const payload of [{}, { agent }, { agent: { id: 'bare' } }]) {
      if (['agent/pre-step', 'agent/request-error', 'llm/stream'].includes(event)) {
        equal(await promptly(host.waterfall(event, payload, () => 'left to DSH')), 'left to DSH')
      } else host.emit(event, payload, {})
    }
  }
  const circular = {}
  agent.failTool('call', Object.assign(circular, { circular }))
  agent.session.append = () => { throw new Error('the disk is full') }

  equal((await step({ notices: [{ summary: 'Loop', text: 'Change course.' }] })).kind, 'enter')
  equal(app.all('call').at(-1).callId, 'call')
})

for (const state of ['absent', 'connected', 'no longer reading']) {
  test(`the process ends by itself when the app is ${state}`, async t => {
    const app = new App(t)
    if (state !== 'absent') await app.listen()
    if (state === 'no longer reading') app.server.on('connection', socket => socket.pause())
    const script = `
      import { Agent, Host } from ${JSON.stringify(import.meta.resolve('./host.mjs'))}
      const host = new Host(), agent = new Agent(host)
      host.load()
      agent.failTool('call', 'x'.repeat(8 << 20))
      await agent.preStep()`
    const child = spawn(process.execPath, ['--input-type=module', '--eval', script],
      { env: { UNSTUCK_HOME: app.home }, stdio: 'inherit', signal: t.signal })

    deepEqual(await once(child, 'exit'), [0, null])
    await until(() => state === 'absent' || app.connections.length > 0, t.signal)
  })
}

test("a late answer's notices are appended at the next step, unless they claim a pause", async t => {
  const { app, agent, pass, step, logged } = await setUp(t)
  for (const [round, hold] of [false, true].entries()) {
    const unanswered = agent.preStep(), { id } = await app.next('step')
    pass(250)
    equal((await unanswered).kind, 'enter')
    app.say({ type: 'answer', id, agent: agent.id, hold, notices: [{ summary: `hold: ${hold}`, text: 'Change course.' }] })
    await logged(2 * round + 2)
    await step()
  }
  deepEqual(agent.notices.map(notice => notice.source.summary), ['hold: false'])
})
