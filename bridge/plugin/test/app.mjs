// A stand-in for the Unstuck app on a real socket. It says only what a test tells it to.
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setImmediate as tick } from 'node:timers/promises'
import { Agent, Host } from './host.mjs'

/** Lets sockets and promises run until the condition holds. The test's own timeout ends a wait in vain. */
export async function until(condition, signal) {
  while (!condition()) await tick(undefined, { signal })
}

/** Resolves to the promise's value if it needs neither a timer nor the app, and otherwise to 'pending'. */
export const promptly = promise => Promise.race([promise, tick().then(() => tick()).then(() => 'pending')])

export class App {
  home = mkdtempSync(join(tmpdir(), 'app'))
  connections = []
  received = []
  #read = 0

  constructor(t) {
    this.signal = t.signal
    t.after(() => {
      this.kill()
      rmSync(this.home, { recursive: true })
    })
  }

  async listen(path = join(this.home, 'unstuck.sock')) {
    this.server = createServer(socket => {
      this.connections.push(socket.on('error', () => {}))
      createInterface({ input: socket }).on('error', () => {}).on('line', line => {
        if (line.endsWith('}')) this.received.push(JSON.parse(line)) // a dropped connection ends in half a line
      })
    })
    await once(this.server.listen(path), 'listening')
  }

  kill() {
    this.server?.close()
    for (const socket of this.connections) socket.destroy()
  }

  get socket() {
    return this.connections.at(-1)
  }

  say(packet) {
    this.socket.write(`${JSON.stringify(packet)}\n`)
  }

  /** Returns the next packet of this type, passing over others. */
  async next(type) {
    const find = () => this.received.findIndex((packet, i) => i >= this.#read && packet.type === type)
    await until(() => find() >= 0, this.signal)
    this.#read = find() + 1
    return this.received[this.#read - 1]
  }

  all(type) {
    return this.received.filter(packet => packet.type === type)
  }

  async welcome() {
    const hello = await this.next('hello')
    this.say({ type: 'welcome' })
    return hello
  }

  /** Answers the next question of this type, and returns what the hook that asked it resolves to. */
  async answer(hook, type, answer) {
    const { id } = await this.next(type)
    this.say({ type: 'answer', id, ...answer })
    return hook
  }
}

/**
 * Loads the plugin into a new host with one agent. Time stands still unless the test calls `pass`, so no
 * deadline is missed by accident and none is met by luck.
 */
export async function setUp(t, { header, running = true } = {}) {
  t.mock.timers.enable({ apis: ['setTimeout'] })
  const app = new App(t), host = new Host(), agent = new Agent(host, header)
  process.env.UNSTUCK_HOME = app.home
  if (running) await app.listen()
  const unload = host.load()
  t.after(unload)
  const hello = running ? await app.welcome() : undefined
  return {
    app, host, agent, hello, unload,
    pass: ms => t.mock.timers.tick(ms),
    logged: count => until(() => host.log.length >= count, t.signal),
    /** Runs a step to its verdict. Everything either side sent before it has then been handled. */
    step: (answer, ...messages) => app.answer(agent.preStep(...messages), 'step', answer),
    /** The same round trip, with no effect on the agent. */
    sync: () => app.answer(host.commands.get('unstuck').handler({ agent, rawInput: '' }), 'slash'),
  }
}
