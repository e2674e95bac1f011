// What the plugin forwards and obeys while the app is well.
import { deepEqual, equal, match, ok } from 'node:assert/strict'
import { test } from 'node:test'
import { promptly, setUp } from './app.mjs'
import { message, textOf } from './host.mjs'

const notices = [{ summary: 'Paused', text: 'Change course.' }]
const source = { kind: 'plugin', plugin: 'dsh-unstuck', form: 'notice', summary: 'Paused' }

test('a notice has exactly the source that keeps the session readable', async t => {
  const { app, agent, step } = await setUp(t)
  await step({ notices })
  await app.answer(agent.stopTurn(), 'stopping', { notices })

  deepEqual(agent.notices.map(notice => notice.source), [source, source])
  deepEqual(Object.keys(agent.notices[0]).sort(), ['content', 'id', 'role', 'source'])
  equal(textOf(agent.notices[0]), 'Change course.')
  equal(agent.session.logged.length, 2)
})

test('a reopened session is introduced by its latest title', async t => {
  const { app, agent, step } = await setUp(t)
  for (const title of ['First', 'Latest']) agent.session.append('session/title', { title })
  await step()

  equal(app.all('agent')[0].title, 'Latest')
})

test('sub-calls and their outer call are forwarded in order, with their event numbers', async t => {
  const { app, agent, step } = await setUp(t)
  await step()
  const [called, finished] = agent.failTool('outer', { code: 'x' }, ['inner'])
  await step()

  deepEqual(app.all('call').map(({ callId, nested, seqs }) => ({ callId, nested, seqs })), [
    { callId: 'inner', nested: true, seqs: [called + 1] },
    { callId: 'outer', nested: false, seqs: [called, finished] },
  ])
  const { tool, arguments: args, isError, code, content } = app.all('call')[1]
  deepEqual([tool, args, isError, code, content[0].text], ['run_code', '{"code":"x"}', true, 'DENIED', 'Error: no'])
})

test('streamed text goes in batches, one channel at a time', async t => {
  const { app, agent, step, pass } = await setUp(t)
  await step()
  for (const piece of ['想', '一', '想']) agent.stream('reasoning-delta', piece)
  for (const piece of ['Do', 'ne']) agent.stream('text-delta', piece)
  agent.stream('tool-call-delta', '{')
  pass(250)

  const batches = [await app.next('text'), await app.next('text')]
  deepEqual(batches.map(({ channel, text }) => [channel, text]), [['reasoning', '想一想'], ['text', 'Done']])
})

test('a cut keeps the inbox, and its notice waits for the agent to go idle', async t => {
  const { app, agent, step, sync } = await setUp(t)
  await step()
  agent.stream('text-delta', 'again ')
  app.say({ type: 'cut', agent: agent.id, turn: 1, step: 1, notices })
  await sync()

  const [{ cause, options }] = agent.cancels
  equal(cause.kind, 'hook')
  ok(Object.isFrozen(cause), 'fetch would add a stack, and DSH could not log the end of the turn')
  deepEqual(options, { keepInbox: true })
  deepEqual(agent.notices, [])
  agent.goIdle()
  deepEqual(agent.notices.map(notice => notice.source), [source])
})

test('a log format newer than we know is guarded but gets no notice', async t => {
  const { app, agent, step } = await setUp(t, { header: { version: 5 } })

  deepEqual(await step({ hold: true, notices }), { kind: 'reject' })
  deepEqual(agent.session.logged, [])
  equal(app.all('agent')[0].format, 5)
})

test('a session that has no message yet gets no notice, whatever the app says', async t => {
  const { agent, step } = await setUp(t)
  agent.session.surface.nodes = []
  await step({ notices })

  deepEqual(agent.notices, [])
})

test("a notice's summary keeps to DSH's bound, and its text stays whole", async t => {
  const { agent, step } = await setUp(t)
  const long = 'mcp__a_long_name '.repeat(10)
  await step({ notices: [{ summary: long, text: long }] })

  deepEqual(agent.notices.map(notice => [notice.source.summary, textOf(notice)]), [[long.slice(0, 120), long]])
})

test('a step that is let through is what DSH made of it', async t => {
  const { app, step } = await setUp(t)
  const typed = message('Go on.')

  deepEqual(await step({}, typed), { kind: 'enter', messages: [typed] })
  await step({}, message('A job finished.', 'plugin'))
  deepEqual(app.all('step').map(packet => packet.person), [true, false])
})

test('a held step drops goal messages, parks the others and wakes nobody', async t => {
  const { agent, step } = await setUp(t)
  const job = message('A job finished.', 'plugin'), report = message('Report.', 'subagent-report')

  deepEqual(await step({ hold: true }, job, message('Next round.', 'goal'), report), { kind: 'reject' })
  await agent.goIdle()

  deepEqual(agent.inbox.nextStep, [job, report])
  equal(agent.wakes, 0)
})

test('messages that a person queued behind a held step wake the agent and keep their order', async t => {
  const { host, agent, step } = await setUp(t)
  const heard = []
  host.listeners.push({ event: 'agent/status', listener: ({ status }) => heard.push(status) })
  agent.inbox.nextTurn.push(message('First.'), message('Second.'))

  await step({ hold: true })
  await agent.goIdle()

  deepEqual(agent.inbox.nextTurn.map(textOf), ['First.', 'Second.'])
  equal(agent.wakes, 1)
  deepEqual(heard, ['idle', 'running'], 'in the other order, DSH would show a working agent as idle')
})

test("an agent that is closing keeps a person's queued message", async t => {
  const { agent, step } = await setUp(t)
  agent.inbox.nextTurn.push(message('First.'))
  agent.followup = () => { throw new Error('AGENT_CLOSED') }

  await step({ hold: true })
  await agent.goIdle()

  deepEqual(agent.inbox.nextTurn.map(textOf), ['First.'])
})

for (const kind of ['user', 'user-question-reply', 'retry', 'im']) {
  test(`an app that holds every step cannot lock out a person's message of kind ${kind}`, async t => {
    const { app, step } = await setUp(t)

    equal((await step({ hold: true }, message('Go on.', kind))).kind, 'enter')
    equal(app.all('step')[0].person, true)
  })
}

test('a cut that comes too late cuts nothing', async t => {
  const { app, agent, step, sync } = await setUp(t)
  const cut = { type: 'cut', agent: agent.id, turn: 1, step: 1 }
  await step()
  agent.stream('text-delta', 'again ')
  agent.session.append('assistant/message', { message: { content: [] } })
  app.say(cut)
  await step()
  agent.stream('text-delta', 'something new')
  app.say(cut)
  await sync()

  deepEqual(agent.cancels, [])
})

test('a wake is a message from the person', async t => {
  const { app, agent, step, sync } = await setUp(t)
  await step({ hold: true })
  agent.goIdle()
  app.say({ type: 'wake', agent: agent.id, text: 'Try the other port.' })
  await sync()

  deepEqual(agent.inbox.nextTurn.map(m => [textOf(m), m.source]), [['Try the other port.', { kind: 'user' }]])
  equal(agent.wakes, 1)
})

test('the app learns of a subagent, its title and its end', async t => {
  const { app, host, agent, step, sync } = await setUp(t, { header: { origin: 'subagent', parentSession: 'top' } })
  await step()
  agent.session.append('session/title', { title: 'Tidy up' })
  host.emit('agent/disposed', { agent })
  await sync()

  const { parent, cwd, title } = app.all('agent').at(-1)
  deepEqual([parent, cwd, title], ['top', '/project', 'Tidy up'])
  deepEqual(app.all('gone'), [{ type: 'gone', agent: agent.id }])
})

test("the slash command shows the app's answer, or says that there is none", async t => {
  const { app, host, agent, logged } = await setUp(t)
  const run = rawInput => host.commands.get('unstuck').handler({ agent, rawInput })

  deepEqual(await app.answer(run(' pause'), 'slash', { ok: true, text: 'Paused.' }), { kind: 'success', text: 'Paused.' })
  deepEqual(await app.answer(run(' what'), 'slash', { text: 'No such mode.' }), { kind: 'error', text: 'No such mode.' })
  deepEqual(app.all('slash').map(packet => packet.text), [' pause', ' what'])

  app.kill()
  await logged(1)
  const { kind, text } = await run('')
  equal(kind, 'error')
  match(text, /not answering/)
})

test('a slow answer to the slash command loses no protection', async t => {
  const { app, host, agent, pass } = await setUp(t)
  const result = host.commands.get('unstuck').handler({ agent, rawInput: 'pause' })
  const { id } = await app.next('slash')
  pass(4000)
  equal(await promptly(result), 'pending')
  app.say({ type: 'answer', id, ok: true, text: 'Done.' })

  deepEqual([(await result).text, host.log], ['Done.', []])
})

test('a held subagent parks nothing, so that it can end', async t => {
  const { agent, step } = await setUp(t, { header: { origin: 'subagent', parentSession: 'top' } })

  deepEqual(await step({ hold: true }, message('A job finished.', 'plugin')), { kind: 'reject' })
  deepEqual(agent.inbox.nextStep, [])
})

test("an unfinished turn goes on with a notice, never with a person's message", async t => {
  const { app, agent, step } = await setUp(t)
  await step()
  await app.answer(agent.stopTurn(), 'stopping', { goOn: notices[0] })

  deepEqual(agent.inbox.nextStep.map(added => added.source), [source])
})

test("DSH's own work before a step does not wait for the answer, also when it was loaded after the plugin", async t => {
  const { app, host, agent } = await setUp(t)
  let checkpoints = 0
  const checkpoint = (_, next) => {
    checkpoints++
    return next()
  }
  host.listeners.push({ event: 'agent/pre-step', listener: checkpoint })
  host.emit('agent/status', { agent, status: 'running' })

  const verdict = agent.preStep()
  equal(checkpoints, 1)
  equal((await app.answer(verdict, 'step', { hold: true })).kind, 'reject')
})
