// A DSH plugin that has DSH load each stored session, prints a line for each, and ends DSH.
export const name = 'dshtest-loading'
export const inject = ['sessionPersistence']

export function apply(ctx) {
  loadAll(ctx.sessionPersistence).then(() => process.exit(0)) // a refusal ends DSH too, with its reason
}

async function loadAll(store) {
  for (const { header } of await store.list()) {
    const log = await store.open(header.id, 'read')
    await log.read()
    await log.close()
    console.log(header.id, 'loaded')
  }
}
