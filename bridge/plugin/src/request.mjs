/** @import { Tracked } from './tracked.mjs' */
/** @import { Context, Packet } from './types.js' */
import { isResponse } from './answers.mjs'
import { attempt } from './support.mjs'

/** DSH logs no value that is undefined. @param {Packet} object @param {string[]} keys */
const without = (object, ...keys) => Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)))

/** One try of a model request. */
export class ModelRequest {
  /** The order that ended it. @type {Packet | undefined} */
  dropped
  /** The PROVIDER/MODEL that it goes to in place of the agent's own. @type {string | undefined} */
  spare
  /** What the app has ordered for the next try of a summary. @type {Packet[] | undefined} */
  notices

  /** Set for as long as it can be dropped. @type {AbortController | undefined} */
  #controller
  /** @type {NodeJS.Timeout | undefined} */
  #silenceTimer
  #lastTokenAt = performance.now()
  #isAnswered = false
  #isSilent = false
  #timerIsShort = false
  #tracked
  #options

  /** @param {Tracked} tracked @param {Packet} options DSH's */
  constructor(tracked, options) {
    this.#tracked = tracked
    this.#options = options
    this.spare = tracked.spare
    this.watch(0)
  }

  /** As the app knows it. */
  get provider() {
    return this.spare ?? this.#options.provider
  }

  get model() {
    return this.#options.model
  }

  get isSummary() {
    return this.#options.purpose === 'compaction'
  }

  /** Whether the model has answered in this session before. */
  get followsAnswer() {
    return this.#options.messages?.some(isResponse)
  }

  /** Starts the timer, with what is left of the silence since the last token. */
  watch(lastedMs = performance.now() - this.#lastTokenAt) {
    const { silenceMs } = this.#tracked
    clearTimeout(this.#silenceTimer)
    this.#timerIsShort = lastedMs >= 1
    if (silenceMs === 0) return
    this.#silenceTimer = setTimeout(() => {
      this.#isSilent = true
      attempt(() => this.remind())
    }, Math.max(silenceMs - Math.floor(lastedMs), 0)).unref()
  }

  noteToken() {
    if (!this.#isAnswered) this.#tracked.send({ type: 'answering', provider: this.provider })
    this.#isAnswered = true
    this.#lastTokenAt = performance.now()
    this.#isSilent = false
    if (this.#timerIsShort) this.watch(0)
    else this.#silenceTimer?.refresh()
  }

  end() {
    clearTimeout(this.#silenceTimer)
    if (this.#tracked.request === this) this.#tracked.request = undefined
  }

  /** Tells the app of a silence, if there is one. */
  remind() {
    if (!this.#isSilent) return
    const { turn, step, silenceMs } = this.#tracked
    const agoMs = Math.max(performance.now() - this.#lastTokenAt, silenceMs)
    if (this.isSummary) this.#tracked.send({ type: 'running', droppable: true }) // it may come before its step is let through
    this.#tracked.sendNow({ type: 'silent', turn, step, provider: this.provider, agoMs })
  }

  /** @param {Packet} order */
  drop(order) {
    if (!this.#controller) return
    this.dropped = order
    this.#controller.abort()
    this.#controller = undefined
  }

  /** Makes the request anew: only a signal closes the connection, and DSH's own cannot be given another. @param {Context} ctx */
  relay(ctx) {
    const controller = new AbortController()
    const stop = this.#options.signal // the person's
    const signal = stop ? AbortSignal.any([stop, controller.signal]) : controller.signal
    const chunks = ctx.get('llm').stream(Object.freeze({ ...this.#route(), signal }))
    this.#controller = controller
    return this.#untilDropped(chunks)
  }

  /**
   * The spare is put in here, and not through DSH's `agent/request`, which would save it as the session's model.
   * What was chosen for the agent's own model may not suit it.
   */
  #route() {
    if (!this.spare) return this.#options
    const [provider, ...model] = this.spare.split('/')
    return { ...without(this.#options, 'reasoningEffort', 'maxTokens'), provider, model: model.join('/') }
  }

  /** A stream that ends in an error leaves nothing in the model's context. @param {AsyncIterable<Packet>} chunks */
  async * #untilDropped(chunks) {
    try {
      for await (const chunk of chunks) {
        if (this.dropped) break
        if (chunk.type === 'finish') this.#controller = undefined
        // DSH would hand the spare's private state to the agent's own provider.
        yield this.spare ? without(chunk, 'replayState') : chunk
      }
    } catch (error) {
      if (!this.dropped) throw error
    }
    if (!this.dropped) return
    yield { type: 'finish', reason: { kind: 'error', failure: { code: this.dropped.code, message: this.dropped.text } } }
  }
}
