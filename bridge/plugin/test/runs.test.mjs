// What the app is told, so that it can tell runs and rounds apart.
import { deepEqual } from 'node:assert/strict'
import { test } from 'node:test'
import { setUp } from './app.mjs'
import { message } from './host.mjs'

const firing = lines => message(`[SCHEDULE REMINDER]\n${lines}`, 'schedule')

test('a firing is marked, with what its tasks ask for, unless a person speaks too', async t => {
  const { app, agent, step } = await setUp(t)
  const single = firing('schedule_id_json: "a"\nreminder_prompt_json: "Is \\"it\\" up?"')
  const batch = firing(`reminders_json: ${JSON.stringify([{ reminder_prompt: 'One' }, { reminder_prompt: 'Two' }])}`)
  for (const messages of [[single], [batch], [single, message('Go on.')]]) {
    await step({}, ...messages)
    await agent.endTurn('completed')
  }
  deepEqual(app.all('step').map(({ firing, text }) => [firing, text]), [[true, 'Is "it" up?'], [true, 'One\nTwo'], [false, 'Go on.']])
})

test("a subagent's words are passed on without their framing, and a parent's are not", async t => {
  const { app, agent, step } = await setUp(t)
  agent.session.header.parentSession = 'parent'
  const from = senderSessionId => ({
    content: [`Agent ${senderSessionId} sent a message: `, 'Done.'].map(text => ({ type: 'text', text })),
    source: { kind: 'agent-message', senderSessionId },
  })
  await step({}, from('child'), from('parent'))
  await step({}, from('parent'))
  deepEqual(app.all('step').map(({ heard }) => heard), [[{ from: 'child', text: 'Done.' }], undefined])
})

test("a turn's end says whether a job of the agent's own still runs", async t => {
  const { app, agent, host, step } = await setUp(t)
  const job = { kind: 'bash', owner: agent.id, status: 'running' }
  for (const listed of [job, { ...job, status: 'completed' }, { ...job, owner: 'other' }]) {
    host.services.jobs = { list: () => [listed] }
    await step({}, message('Go on.'))
    await agent.endTurn('completed')
  }
  await step({}, message('Go on.'))
  deepEqual(app.all('idle').map(({ jobs }) => jobs), [true, undefined, undefined])
  deepEqual(app.all('step').map(({ previous }) => previous?.jobs), [undefined, true, undefined, undefined])
})
