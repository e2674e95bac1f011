// A plugin context, and an agent that calls hooks as DSH 0.1's loop does, for tests that must stop time or break the
// socket. All that is particular to DSH 0.2 is tested on the real one, in bridge/e2e.
import { deepEqual, equal } from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import * as plugin from '../plugin.mjs'

export const message = (text, kind = 'user') =>
  ({ id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source: { kind } })
export const textOf = message => message.content[0].text

/** One goal, whoever asks. */
class Goals {
  current

  constructor(host) {
    this.host = host
  }

  get() {
    return this.current
  }

  resume(agent, { revision }) {
    equal(revision, this.current.revision)
    this.change(agent, 'resume', { phase: 'active', activation: 'armed' })
  }

  edit(agent, _, fields) {
    this.change(agent, 'edit', fields)
  }

  change(agent, operation, fields) {
    this.current = { id: 'goal', objective: 'Ship it', ...this.current, revision: (this.current?.revision ?? 0) + 1, ...fields }
    this.host.emit('goal/changed', { agent, change: { operation, goal: this.current } })
  }
}

export class Host {
  log = []
  commands = new Map()
  listeners = []
  services = {
    sessionTitle: { get: session => session.logged.findLast(event => event.type === 'session/title')?.data },
    tokenMeter: { estimateMessage: () => 10 },
    goals: new Goals(this),
  }

  /** Loads one copy of the plugin and returns the function that unloads it. */
  load(config, module = plugin) {
    const undo = []
    const ctx = {
      logger: { warn: line => this.log.push(line) },
      get: name => this.services[name],
      effect: start => undo.push(start()),
      inject: (_, start) => start(ctx),
      on: (event, listener, options) => {
        const entry = { event, listener }
        this.listeners[options?.prepend ? 'unshift' : 'push'](entry)
        const remove = () => { this.listeners = this.listeners.filter(other => other !== entry) }
        undo.push(remove)
        return remove
      },
      commands: {
        register: command => {
          this.commands.set(command.name, command)
          undo.push(() => this.commands.delete(command.name))
        },
      },
    }
    module.apply(ctx, config)
    return () => undo.splice(0).reverse().forEach(step => step())
  }

  emit(event, ...args) {
    for (const listener of this.#hooks(event)) listener(...args)
  }

  /** Runs the hooks of an awaited event, each wrapped around the next and all around DSH's own behaviour. */
  waterfall(event, payload, builtIn) {
    const run = ([hook, ...rest]) => hook ? hook(payload, () => run(rest)) : builtIn(payload)
    return run(this.#hooks(event))
  }

  #hooks(event) {
    return this.listeners.filter(entry => entry.event === event).map(entry => entry.listener)
  }
}

class Session {
  logged = []
  surface = { nodes: [-1] } // as after a first step
  #announcing = false

  constructor(host, id, header) {
    Object.assign(this, { host, id, header })
  }

  get events() {
    return this.logged
  }

  append(type, data, options) {
    if (this.#announcing) throw new Error('append from inside session/event')
    const event = { type, seq: this.logged.length, time: Date.now(), data }
    if (type === 'user/message' || options) this.#place(event.seq, options)
    this.logged.push(event)
    this.#announcing = true
    this.host.emit('session/event', this, event)
    this.#announcing = false
    return event.seq
  }

  #place(seq, { surfaceOp, sourceEventSeqs }) {
    const { nodes } = this.surface
    if (surfaceOp === 'append') return nodes.push(seq)
    const keys = ['start', 'end']
    deepEqual(Object.keys(surfaceOp), ['op', ...keys])
    const [first, last] = keys.map(key => nodes.indexOf(surfaceOp[key]))
    deepEqual(sourceEventSeqs, nodes.slice(first, last + 1))
    nodes.splice(first, last - first + 1, seq)
  }
}

export class Agent {
  id = `session-${randomUUID()}`
  status = 'running'
  turn = 1
  step = 0
  wakes = 0
  cancels = []
  abort = new AbortController()
  inbox = {
    nextTurn: [],
    nextStep: [],
    append(target, message) {
      this[target === 'next-step' ? 'nextStep' : 'nextTurn'].push(message)
    },
    claim(target) {
      return [...this.nextStep.splice(0), ...target === 'next-turn' ? this.nextTurn.splice(0, 1) : []]
    },
    remove(id) {
      const queue = [this.nextTurn, this.nextStep].find(queue => queue.some(m => m.id === id))
      return Boolean(queue?.splice(queue.findIndex(m => m.id === id), 1))
    },
  }

  constructor(host, header) {
    this.host = host
    this.session = new Session(host, this.id, { version: 0, cwd: '/project', ...header })
  }

  // What the plugin may call.

  send(message, target, wake) {
    this.inbox.append(target, message)
    this.host.emit('agent/inbox/inserted', { agent: this, message })
    if (!wake) return
    this.wakes++
    if (this.status === 'idle') this.#become('running')
  }

  followup(message) {
    this.send(message, 'next-turn', true)
  }

  cancel(cause, options) {
    this.cancels.push({ cause, options })
    this.abort.abort(cause)
  }

  // What DSH's loop does.

  get notices() {
    return this.session.logged.filter(event => event.type === 'user/message').map(event => event.data)
  }

  get #position() {
    return { agent: this, turn: this.turn, step: this.step, signal: this.abort.signal }
  }

  async preStep(...messages) {
    this.step++
    return this.host.waterfall('agent/pre-step', { ...this.#position, messages }, () => ({ kind: 'enter', messages }))
  }

  /** Resolves to the plugin's own retry, or to the policy with which DSH's retry was reached. */
  async failRequest(failure = { code: 'SERVER', status: 503, message: 'busy' }) {
    const payload = { ...this.#position, provider: 'deepseek', failure, retryPolicy: { mode: 'normal' } }
    return this.host.waterfall('agent/request-error', payload, ({ retryPolicy }) => ({ leftToDSH: retryPolicy }))
  }

  stream(type, text) {
    this.session.append('assistant/chunk', { chunk: { type, index: 0, text } })
  }

  /** Runs a tool that fails, after the sub-calls named. Returns the event numbers of the call and its result. */
  failTool(callId, args, subCallIds = []) {
    const content = [{ type: 'text', text: 'Error: no' }]
    const result = { isError: true, error: { message: 'no', info: { name: 'Error', code: 'DENIED' } }, content }
    const exec = { agent: this, callId, rootCallId: callId, name: 'run_code', arguments: args }
    const called = this.session.append('tool/call', { callId, name: exec.name })
    for (const subCallId of subCallIds) {
      this.host.emit('tools/result', { ...exec, callId: subCallId, name: 'read', parent: Symbol('parent') }, result)
      this.session.append('tool/code-dispatch', { rootCallId: callId, subCallId, content })
    }
    this.host.emit('tools/result', exec, result)
    const block = { toolCallId: callId, content, isError: true }
    return [called, this.session.append('tool/result', { message: { content: [block] } })]
  }

  /** Logs a whole step that made these calls, and returns its response's event number. */
  logStep(...callIds) {
    const onSurface = { surfaceOp: 'append' }
    const content = callIds.map(id => ({ type: 'tool-call', id }))
    const seq = this.session.append('assistant/message', { message: { content } }, onSurface)
    for (const toolCallId of callIds) {
      const message = { content: [{ toolCallId }] }
      this.session.append('tool/result', { message }, onSurface)
    }
    return seq
  }

  /** Makes the step's request. `adapter` gets its options, and gives the provider's chunks. */
  request(adapter, extra) {
    const stream = options => this.host.waterfall('llm/stream', options, adapter)
    this.host.services.llm = { stream }
    return stream(Object.freeze({ sessionId: this.id, provider: 'deepseek', signal: this.abort.signal, ...extra }))
  }

  /** Ends the turn and goes idle, with DSH's own dealing with the goal in between. */
  async endTurn(kind, dealWithGoal) {
    if (kind === 'error') this.host.emit('agent/error', { agent: this })
    dealWithGoal?.()
    this.session.append('turn/end', { reason: { kind } })
    await Promise.resolve()
    Object.assign(this, { turn: this.turn + 1, step: 0 })
    await this.goIdle()
  }

  async stopTurn() {
    return this.host.waterfall('agent/turn-stopping', this.#position, () => {})
  }

  /** Resolves when DSH's `whenIdle` would look whether the agent has been woken again. */
  async goIdle() {
    this.#become('idle')
  }

  #become(status) {
    this.status = status
    this.host.emit('agent/status', { agent: this, status })
  }
}
