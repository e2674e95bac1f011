/** @import { Config, Context, Copy } from './types.js' */
import { reportAddress } from './address.mjs'
import { Agents } from './agents.mjs'
import { reportArchiving } from './archive.mjs'
import { countCosts } from './costs.mjs'
import { followGoals } from './goals.mjs'
import { dshVersion, fingerprint } from './handshake.mjs'
import { holdFamilies } from './holds.mjs'
import { nameJobs } from './jobs.mjs'
import { Link } from './link.mjs'
import { keepMemos } from './memos.mjs'
import { tellWhatWasMissed } from './missed.mjs'
import { reportModels } from './models.mjs'
import { openSessions } from './opening.mjs'
import { servePage } from './page.mjs'
import { reportQuestions } from './questions.mjs'
import { reportQuits } from './quits.mjs'
import { reportWork } from './reporting.mjs'
import { paceRetries } from './retries.mjs'
import { addSlashCommand } from './slash.mjs'
import { guardSteps } from './steps.mjs'
import { watchStreams } from './streams.mjs'
import { watchSummaries } from './summaries.mjs'
import { attempt, name } from './support.mjs'
import { handOver, takeOver } from './takeover.mjs'
import { endTurns } from './turns.mjs'

export { name }

/** In this order a new connection hears of an agent, and a session's events are passed on. */
const JOBS = [
  reportAddress, servePage,
  handOver, reportQuits, keepMemos, tellWhatWasMissed, countCosts, reportWork, reportQuestions, followGoals, guardSteps, paceRetries,
  holdFamilies, nameJobs, watchStreams, endTurns, watchSummaries, openSessions, reportArchiving, reportModels, addSlashCommand,
]

/** @param {Context} ctx @param {Config | undefined} config */
function guard(ctx, config) {
  const link = new Link(dshVersion(ctx), config?.deadlineMs, line => attempt(() => ctx.logger.warn(`${name}: ${line}`)))
  ctx.effect(() => () => link.close())
  const agents = new Agents(ctx, link)
  for (const job of JOBS) job(ctx, agents)
  const writing = attempt(() => takeOver(ctx, agents)) ?? []
  if (writing.length === 0) link.open(agents)
  else Promise.allSettled(writing).then(() => link.open(agents)).catch(() => {})
}

/**
 * Of several loaded copies, such as a patch row and a bundle, the oldest works and the others stand by. But a copy of
 * another version does not count, since the app may refuse it.
 * @param {Context} ctx @param {Config | undefined} config
 */
export function apply(ctx, config) {
  /** @type {Copy[]} */
  const copies = /** @type {any} */ (globalThis)[Symbol.for(name)] ??= []
  let started = false
  const start = () => {
    if (!started) attempt(() => guard(ctx, config))
    started = true
  }
  start.version = fingerprint
  const working = () => copies.find(({ version }) => version === fingerprint || version === 'all')
  attempt(() => ctx.effect(() => {
    copies.push(start)
    return () => {
      copies.splice(copies.indexOf(start), 1)
      working()?.()
    }
  }))
  if (working() === start) start()
}
