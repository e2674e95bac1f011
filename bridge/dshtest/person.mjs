// A DSH plugin that takes the place of the headless runner. It opens one agent, keeps DSH alive, and does what a
// person would do in DSH Web: each line of standard input is an action, answered by a line on standard output.
import { createInterface } from 'node:readline'
import { format } from 'node:util'

export const name = 'dshtest-person'
export const inject = ['agentDefaultModel', 'agents', 'commands', 'sessions', 'subagents']

const message = (text, source = { kind: 'user' }) =>
  ({ id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text }], source })

export function apply(ctx, { sessionId }) {
  // DSH prints its log nowhere by itself.
  ctx.logger.exporter({ levels: { default: 2 }, export: ({ name, args }) => console.error(`[${name}] ${format(...args)}`) })
  ctx.on('agent/error', ({ error }) => console.error('[agent]', error))
  attend(ctx, sessionId) // a failure ends DSH, and with it the test
}

async function attend(ctx, resumeSessionId) {
  await ctx.get('loader').await()
  const { provider, model } = ctx.agentDefaultModel.currentSelection()
  const agentOptions = { provider, model }
  const { agent } = resumeSessionId
    ? await ctx.agents.resume({ resumeSessionId, agentOptions })
    : await ctx.agents.create({ sessionId: `session-${crypto.randomUUID()}`, meta: { cwd: process.cwd() }, agentOptions })
  const actions = actionsOn(ctx, agent)
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, action, text } = JSON.parse(line)
    Promise.resolve(actions[action](text)).then(answer => console.log(JSON.stringify({ id, answer })))
  }
  ctx.get('appExit')(0)
}

function actionsOn(ctx, agent) {
  const approval = Promise.withResolvers()
  return {
    holdNextCall() {
      ctx.on('approval/request', () => approval.promise, { prepend: true })
      const forget = ctx.on('tools/pre-execute', async () => {
        forget()
        return { kind: 'ask', reason: 'The test says so.' }
      })
    },
    approve: () => approval.resolve('allowed-once'),
    identify: () => agent.id,
    say: text => agent.followup(message(text)),
    steer: text => agent.steer(message(text)),
    wake: text => agent.followup(message(text, { kind: 'tool-jobs', form: 'notice', summary: text })),
    // Node's fetch adds a stack to a cause that is not frozen, and DSH then fails to log the turn's end.
    stop: () => agent.cancel(Object.freeze({ kind: 'user' }), { keepInbox: true }),
    sayDuringNextCall(text) {
      const forget = ctx.on('tools/execute', (_, next) => {
        forget()
        agent.followup(message(text))
        return next()
      })
    },
    async command(line) {
      const { result } = await ctx.commands.execute(agent, line, [], new AbortController().signal)
      return `${result.kind}: ${result.text}`
    },
    async settle() {
      do await agent.whenIdle()
      while (await ctx.subagents.waitForChildren(agent) || agent.status !== 'idle')
      await ctx.sessions.flush(agent.session)
    },
  }
}
