/**
 * Hands the script to DSH Web's page. One that fails, or waits for a service that this DSH lacks, would keep the whole
 * page from loading, so it runs as a child of a plugin that needs nothing.
 *
 * Each package of ours brings a copy, maybe of another version. Only that of the highest rank runs.
 *
 * @param {string} id the package's name @param {number} rank
 * @param {(module: { exports?: unknown }, require: unknown) => void} define runs the script's modules
 */
(id, rank, define) => {
  /** @typedef {{ dispose(): unknown }} Fiber */
  /** @typedef {{ rank: number, start(): Fiber }} Copy */
  const page = /** @type {any} */ (window)
  /** @type {{ copies: Set<Copy>, turn: Promise<void>, running?: Copy, fiber?: Fiber }} */
  const shared = page[Symbol.for('dsh-unstuck/scripts')] ??= { copies: new Set(), turn: Promise.resolve() }

  async function runBest() {
    const best = [...shared.copies].sort((a, b) => b.rank - a.rank).at(0)
    if (best === shared.running) return
    const { fiber } = shared
    shared.running = best
    shared.fiber = undefined
    await fiber?.dispose()
    shared.fiber = best?.start()
  }

  function choose() {
    shared.turn = shared.turn.then(runBest).catch(error => console.error(id, error))
  }

  /** @param {any} ctx @param {unknown} require */
  function offer(ctx, require) {
    const copy = {
      rank,
      start() {
        const module = { exports: {} }
        define(module, require)
        return ctx.plugin(module.exports)
      },
    }
    shared.copies.add(copy)
    choose()
    return () => {
      shared.copies.delete(copy)
      choose()
    }
  }

  page.__ModuleLoader__.load({
    id,
    factory: (/** @type {unknown} */ require) => ({
      apply(/** @type {any} */ ctx) { ctx.effect(() => offer(ctx, require)) },
    }),
  })
}
