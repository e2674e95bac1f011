// Taking repeats out of what the model is sent.
import { deepEqual, equal, ok } from 'node:assert/strict'
import { test } from 'node:test'
import { setUp } from './app.mjs'
import { Agent, message, textOf } from './host.mjs'

const notice = { summary: 'Loop', text: 'Change course.' }
const stub = { summary: 'Left out', text: 'Left out.' }
const onSurface = { surfaceOp: 'append' }

/** What the model is sent, after the session's first message. */
const context = ({ session }) => session.surface.nodes.slice(1).map(seq => session.logged[seq])
const shown = agent => context(agent).map(({ type, data }) => type === 'user/message' ? textOf(data) : type.split('/')[0])

/** Logs a step for each text, whose one call has that text as its result. */
function logResults({ session }, texts) {
  return [...texts].map(text => {
    const seq = session.append('assistant/message', { message: { content: [{ type: 'tool-call', id: 'c', name: 'ask' }] } }, onSurface)
    const result = { toolCallId: 'c', content: [{ type: 'text', text }], isError: false }
    session.append('tool/result', { message: { content: [result] } }, onSurface)
    return seq
  })
}

const resultsShown = agent => context(agent).filter(({ type }) => type === 'tool/result')
  .map(({ data: { message } }) => textOf(message.content[0])).join('')

for (const [what, first, repeats, left] of [
  ['results that differ stay', '1', '2345', '12345'],
  ['the odd result stays', 'a', 'aaXaa', 'aXa'],
  ['the only copy stays', '', 'aaaa', 'a'],
  ['whole passes of a cycle go', 'abc', 'abcabc', 'abc'],
  ['the latest state stays last', 'ab', 'ababa', 'aba'],
]) {
  test(what, async t => {
    const { agent, step } = await setUp(t)
    await step()
    logResults(agent, first)
    await step({ fold: { responses: logResults(agent, repeats), notice, stub } })

    deepEqual([resultsShown(agent), shown(agent).at(-1)], [left, 'Change course.'])
  })
}

test('a copy that was compacted away does not count', async t => {
  const { agent, step } = await setUp(t)
  await step()
  logResults(agent, 'a')
  agent.session.surface.nodes.splice(1)
  await step({ fold: { responses: logResults(agent, 'aaa'), notice, stub } })

  equal(resultsShown(agent), 'a')
})

test('one notice takes the place of the latest repeats', async t => {
  const { app, agent, step, sync } = await setUp(t)
  await step()
  const [, ...responses] = [agent.logStep('a'), agent.logStep('a'), agent.logStep('a', 'b')]
  const source = { kind: 'plugin', plugin: 'repeat-tool-reminder' }
  const reminder = { ...message('You repeat yourself.'), source }
  agent.session.append('user/message', reminder, onSurface)
  await step({ fold: { responses, notice, stub } })
  await sync()

  deepEqual(shown(agent), ['assistant', 'tool', 'Change course.'])
  const [price] = agent.session.logged.slice(-2)
  deepEqual([price.type, price.data.shadowedTokenCount], ['compaction/prune', 60])
  equal(app.all('folded')[0].count, 3)
})

test('work between the repeats stays, and the notice comes last', async t => {
  const { agent, step } = await setUp(t)
  await step()
  const repeat = agent.logStep('a')
  agent.logStep('new')
  await step({ fold: { responses: [repeat], notice, stub } })

  deepEqual(shown(agent), ['Left out.', 'assistant', 'tool', 'Change course.'])
})

test('a fold that comes late or makes no sense leaves the context whole', async t => {
  const { app, agent, step, logged, pass } = await setUp(t)
  await step()
  const responses = [agent.logStep('a')]
  await step({ fold: { responses: 7 } })
  await step({ fold: { responses } })
  const verdict = agent.preStep()
  const { id } = await app.next('step')
  pass(250)
  await verdict
  app.say({ type: 'answer', id, agent: agent.id, fold: { responses, notice, stub } })
  await logged(2)
  await step()

  deepEqual(shown(agent), ['assistant', 'tool'], 'the app orders it again')
})

/** A small seeded generator, so that a failure can be played again. */
function seeded(seed) {
  return below => (seed = (seed * 48271) % 2147483647) % below
}

function unpairedCalls(events) {
  let open = []
  let unpaired = 0
  for (const { type, data } of [...events, { type: 'end' }]) {
    const answered = type === 'tool/result' ? open.indexOf(data.message.content[0].toolCallId) : -1
    if (answered >= 0) open.splice(answered, 1)
    else {
      unpaired += open.length + Number(type === 'tool/result')
      open = type === 'assistant/message' ? data.message.content.map(call => call.id) : []
    }
  }
  return unpaired
}

test("whatever the app asks, a fold keeps calls with their results, and all that others said", async t => {
  const { host, app } = await setUp(t)
  let folds = 0
  for (let seed = 1; seed <= 150; seed++) {
    const random = seeded(seed * 7919)
    const agent = new Agent(host)
    const step = answer => app.answer(agent.preStep(), 'step', answer)
    const said = []
    await step()
    for (let round = 0; round < 3; round++) {
      for (let i = random(12); i > 0; i--) {
        if (random(3) > 0) agent.logStep(...Array.from({ length: random(4) }, () => `call-${random(3)}`))
        else said.push(agent.session.append('user/message', message('Text.', ['user', 'im', 'goal', 'plugin'][random(4)]), onSurface))
      }
      const responses = agent.session.logged.map(event => event.seq).filter(() => random(4) > 0)
      const kept = context(agent).filter(({ seq, type }) => type === 'assistant/message' && !responses.includes(seq)).map(event => event.seq)
      await step({ fold: { responses, notice, stub } })

      equal(unpairedCalls(context(agent)), 0, `seed ${seed}`)
      ok([...said, ...kept].every(seq => agent.session.surface.nodes.includes(seq)), `seed ${seed}`)
    }
    folds += agent.session.logged.filter(event => event.type === 'compaction/prune').length
  }
  ok(folds > 300, `only ${folds} folds were tried`)
})
