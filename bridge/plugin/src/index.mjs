/** @import { Config, Context } from './types.js' */
import { Agents } from './agents.mjs'
import { reportArchiving } from './archive.mjs'
import { countCosts } from './costs.mjs'
import { followGoals } from './goals.mjs'
import { dshVersion } from './handshake.mjs'
import { holdFamilies } from './holds.mjs'
import { nameJobs } from './jobs.mjs'
import { Link } from './link.mjs'
import { keepMemos } from './memos.mjs'
import { tellWhatWasMissed } from './missed.mjs'
import { reportModels } from './models.mjs'
import { openSessions } from './opening.mjs'
import { reportQuestions } from './questions.mjs'
import { reportQuits } from './quits.mjs'
import { reportWork } from './reporting.mjs'
import { paceRetries } from './retries.mjs'
import { addSlashCommand } from './slash.mjs'
import { guardSteps } from './steps.mjs'
import { watchStreams } from './streams.mjs'
import { watchSummaries } from './summaries.mjs'
import { attempt, name } from './support.mjs'
import { endTurns } from './turns.mjs'

export { name }

/** In this order a new connection hears of an agent, and a session's events are passed on. */
const JOBS = [
  reportQuits, keepMemos, tellWhatWasMissed, countCosts, reportWork, reportQuestions, followGoals, guardSteps, paceRetries,
  holdFamilies, nameJobs, watchStreams, endTurns, watchSummaries, openSessions, reportArchiving, reportModels, addSlashCommand,
]

/** @param {Context} ctx @param {Config | undefined} config */
function guard(ctx, config) {
  const link = new Link(dshVersion(ctx), config?.deadlineMs, line => attempt(() => ctx.logger.warn(`${name}: ${line}`)))
  ctx.effect(() => () => link.close())
  const agents = new Agents(ctx, link)
  for (const job of JOBS) job(ctx, agents)
  attempt(() => { for (const agent of ctx.get('agents').list()) agents.track(agent) }) // in a DSH that is running already
  link.open(agents)
}

/**
 * Of several loaded copies, such as a patch row and a bundle, the oldest works and the others stand by.
 * @param {Context} ctx @param {Config | undefined} config
 */
export function apply(ctx, config) {
  /** @type {(() => void)[]} */
  const copies = /** @type {any} */ (globalThis)[Symbol.for(name)] ??= []
  const start = () => attempt(() => guard(ctx, config))
  attempt(() => ctx.effect(() => {
    copies.push(start)
    return () => {
      const index = copies.indexOf(start)
      copies.splice(index, 1)
      if (index === 0) copies[0]?.()
    }
  }))
  if (copies[0] === start) start()
}
