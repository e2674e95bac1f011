import { deepEqual, equal, match } from 'node:assert/strict'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { promptly, setUp } from './app.mjs'

const anotherCopy = await import('../plugin.mjs?bundle')

test('the plugin introduces itself', async t => {
  const { hello } = await setUp(t)

  equal(hello.pid, process.pid)
  match(hello.plugin, /^[0-9a-f]{12}$/)
})

for (const [name, version] of [['@deepseek-ai/dsh', '0.1.0'], ['other', undefined]]) {
  test(`in a process of ${name}, DSH's version is ${version}`, async t => {
    const dir = mkdtempSync(join(tmpdir(), 'host')), { argv } = process
    t.after(() => {
      process.argv = argv
      rmSync(dir, { recursive: true })
    })
    process.argv = [argv[0], join(dir, 'lib', 'index.js')]
    mkdirSync(join(dir, 'lib'))
    writeFileSync(process.argv[1], '')
    writeFileSync(join(dir, 'package.json'), JSON.stringify({ name, version: '0.1.0' }))

    equal((await setUp(t)).hello.dsh, version)
  })
}

test('a second copy stands by, and takes over when the first is unloaded', async t => {
  const { app, host, agent, step, unload } = await setUp(t)
  t.after(host.load(undefined, anotherCopy))

  await step({ notices: [{ summary: 'Loop', text: 'Change course.' }] })
  deepEqual([app.connections.length, app.all('step').length, agent.notices.length], [1, 1, 1])

  unload()
  await app.welcome()
  deepEqual(await step({ hold: true }), { kind: 'reject' })
  deepEqual(host.log, [])
})

test('unloading the copy that stands by changes nothing', async t => {
  const { app, host, step } = await setUp(t)
  host.load(undefined, anotherCopy)()

  deepEqual(await step({ hold: true }), { kind: 'reject' })
  equal(app.connections.length, 1)
})

test('unloading lets a waiting step go, hangs up and stays away', async t => {
  const { app, host, agent, unload, pass } = await setUp(t)
  const verdict = agent.preStep()
  await app.next('step')

  unload()

  equal((await promptly(verdict)).kind, 'enter')
  await once(app.socket, 'close')
  pass(10_000)
  await promptly(once(app.server, 'connection'))
  deepEqual([app.connections.length, host.listeners, host.commands.size, host.log], [1, [], 0, []])
})
