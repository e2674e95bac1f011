// Which goals are re-armed, and when.
import { deepEqual, equal } from 'node:assert/strict'
import { test } from 'node:test'
import { promptly, setUp } from './app.mjs'
import { message, textOf } from './host.mjs'

const round = () => ({ ...message('Next round.'), source: { kind: 'goal', round: 1 } })
const PAUSED = { phase: 'paused', activation: 'disarmed' }
const GO_ON = { goOn: { summary: 'Cut', text: 'Go on.' }, rearm: true }
const hitLimit = agent => agent.session.append('assistant/chunk', { chunk: { type: 'finish', reason: { kind: 'max-tokens' } } })

async function inRound(t) {
  const scene = await setUp(t), { app, agent, host, step, sync } = scene, { goals } = host.services
  goals.change(agent, 'create', { phase: 'active', activation: 'armed' })
  await step({}, round())
  return {
    ...scene,
    goals,
    die: kind => agent.endTurn(kind, () => { goals.current.activation = 'disarmed' }),
    async order(packet) {
      app.say({ agent: agent.id, ...packet })
      await sync()
    },
    isArmed: () => goals.current.activation === 'armed',
  }
}

async function pressContinue({ agent, step, order }) {
  await order({ type: 'wake', text: 'Go on.' })
  await step({}, ...agent.inbox.nextTurn.splice(0))
}

test('a goal names its session, and its rounds are marked', async t => {
  const { app } = await inRound(t)
  deepEqual([app.all('agent')[0].title, app.all('step')[0].round], ['Ship it', true])
})

const troubles = {
  'an error': ({ die }) => die('error'),
  async 'the output limit'({ app, agent, die }) {
    hitLimit(agent)
    await app.answer(agent.stopTurn(), 'stopping')
    await die('max-tokens')
  },
  async 'a pause'({ agent, goals, step }) {
    await step({ hold: true })
    await agent.endTurn('blocked', () => goals.change(agent, 'pause', PAUSED))
  },
}
for (const [name, trouble] of Object.entries(troubles)) {
  test(`Continue re-arms a goal that was halted by ${name}`, async t => {
    const scene = await inRound(t)
    await trouble(scene)
    equal((await scene.app.next('idle')).goal, 'halted')
    await pressContinue(scene)
    equal(scene.isArmed(), true)
  })
}

const lettingGo = {
  async 'paused it before the trouble'({ agent, goals, die }) {
    goals.change(agent, 'pause', PAUSED)
    await die('error')
  },
  async 'paused it after the trouble'({ agent, goals, die }) {
    await die('error')
    goals.change(agent, 'pause', PAUSED)
  },
  async 'gave up'({ die, order }) {
    await order({ type: 'abandon' })
    await die('error')
  },
}
for (const [name, letGo] of Object.entries(lettingGo)) {
  test(`Continue re-arms no goal when the person ${name}`, async t => {
    const scene = await inRound(t)
    await letGo(scene)
    await scene.sync()
    equal(scene.app.all('idle').at(-1).goal, undefined)
    await pressContinue(scene)
    equal(scene.isArmed(), false)
  })
}

test("a person's message lets the goal go on after a pause, and leaves it halted after an error", async t => {
  const scene = await inRound(t), { app, step, die, isArmed } = scene
  await troubles['a pause'](scene)
  await step({}, message('Try another way.'))
  deepEqual([isArmed(), app.all('step').at(-1).goalId], [true, 'goal'])

  await die('error')
  await step({}, message('What happened?'))
  await die('completed')
  await scene.sync()
  deepEqual([isArmed(), app.all('step').at(-1).goalId, app.all('idle').at(-1).goal], [false, undefined, 'halted'])
})

test('a goal out of rounds is told, and Continue gives it as many again each time', async t => {
  const scene = await inRound(t), { app, agent, goals } = scene
  for (const rounds of [3, 6]) {
    await agent.endTurn('completed')
    const spent = { roundsStarted: rounds, maxGoalRounds: rounds, blockedReason: { code: 'round-limit' } }
    goals.change(agent, 'block', { phase: 'blocked', activation: 'disarmed', ...spent })
    await scene.sync()
    equal(app.all('idle').at(-1).goal, 'out-of-rounds')
    await pressContinue(scene)
    deepEqual([scene.isArmed(), goals.current.maxGoalRounds], [true, rounds + 3])
  }
})

test("the person's own /goal resume cannot be held", async t => {
  const scene = await inRound(t), { app, agent, goals, step } = scene
  await troubles['a pause'](scene)
  goals.resume(agent, goals.current)
  equal((await step({ hold: true }, round())).kind, 'enter')
  await step({}, round())
  deepEqual(app.all('step').slice(-2).map(packet => packet.person), [true, false])
})

test("going on after the output limit re-arms the goal without a person's authority", async t => {
  const { app, agent, step, die, isArmed } = await inRound(t)
  hitLimit(agent)
  await app.answer(agent.stopTurn(), 'stopping', GO_ON)
  await die('max-tokens')

  deepEqual([isArmed(), agent.wakes, agent.notices.map(textOf)], [true, 0, ['Go on.']])
  equal((await app.next('idle')).goal, 'running')
  await step({}, round())
  equal(app.all('step').at(-1).person, false)
})

test("the person's stop is not undone by a continuation that was under way", async t => {
  const { app, agent, die, isArmed } = await inRound(t)
  hitLimit(agent)
  await app.answer(agent.stopTurn(), 'stopping', GO_ON)
  await die('aborted')
  deepEqual([isArmed(), (await app.next('idle')).goal], [false, undefined])
})

test("no continuation follows a person's waiting message", async t => {
  const { app, agent, die, isArmed } = await inRound(t)
  hitLimit(agent)
  agent.followup(message('Never mind.'))
  await app.answer(agent.stopTurn(), 'stopping', GO_ON)
  await die('max-tokens')
  deepEqual([app.all('stopping')[0].person, agent.notices, agent.inbox.nextTurn.map(textOf), isArmed()], [true, [], ['Never mind.'], true])
})

test('the app hears whether the person has spoken since the output limit', async t => {
  const { app, agent, step } = await inRound(t)
  hitLimit(agent)
  await step({}, message('Never mind.'))
  await app.answer(agent.stopTurn(), 'stopping')
  hitLimit(agent)
  await app.answer(agent.stopTurn(), 'stopping')
  deepEqual(app.all('stopping').map(({ person }) => person), [true, false])
})

const gapEnds = {
  'its time, with the app dead': async ({ app, logged, pass }) => { app.kill(); await logged(1); pass(60_000) },
  "a person's message": ({ agent }) => agent.followup(message('Any news?')),
  "the person's stop": ({ agent }) => agent.abort.abort(),
  'a change of the goal': ({ agent, goals }) => goals.change(agent, 'pause', PAUSED),
}
for (const [name, end] of Object.entries(gapEnds)) {
  test(`a gap before a round ends at ${name}`, async t => {
    const scene = await inRound(t), { app, agent, sync } = scene
    const verdict = agent.preStep(round())
    await app.answer(undefined, 'step', { gapMs: 60_000 })
    await sync()
    agent.followup(message('A job finished.', 'plugin'))
    equal(await promptly(verdict), 'pending')
    await end(scene)
    equal((await promptly(verdict)).kind, 'enter')
  })
}
