/** @import { Tracked } from './tracked.mjs' */
/** @import { Packet } from './types.js' */
import { isByPlugin, isShutdown } from './cancels.mjs'
import { isDelay } from './support.mjs'

const ENDING_ORDERS = ['fail', 'pass', 'offer', 'compact']

/** A wait that the app has ordered. Its timer runs here, so that it ends on time whatever becomes of the app. */
export class Wait {
  /** Resolves to 'elapsed', 'stopped', 'interrupted' or 'missed', or to the order that ended it. @type {Promise<string>} */
  ended
  /** Called with the first order that sets the timer. @type {((order: Packet) => void) | undefined} */
  onStart
  /** The latest order that set the timer. @type {Packet | undefined} */
  order

  /** @type {(how: string) => void} */
  #resolve = () => {}
  /** @type {NodeJS.Timeout | undefined} */
  #timer
  /** @type {number | undefined} */
  #due
  #signal
  #stop = () => this.end(isShutdown(this.#signal?.reason) || isByPlugin(this.#signal?.reason) ? 'interrupted' : 'stopped')
  #tracked
  #subject

  /**
   * @param {Tracked} tracked
   * @param {Packet} subject the `failure` or `gap` packet that tells the app what is waited for
   * @param {AbortSignal | undefined} signal the person's stop
   */
  constructor(tracked, subject, signal) {
    this.#tracked = tracked
    this.#subject = subject
    this.#signal = signal
    this.ended = new Promise(resolve => { this.#resolve = resolve })
    signal?.addEventListener('abort', this.#stop)
    tracked.wait = this
  }

  /** A later order replaces an earlier one. @param {Packet} order */
  obey(order) {
    if (order.id !== this.#subject.id) return
    if (order.action !== 'wait' || !isDelay(order.ms)) return this.end(ENDING_ORDERS.includes(order.action) ? order.action : 'pass')
    const isFirst = this.#due === undefined
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => this.end('elapsed'), order.ms)
    this.#due = performance.now() + order.ms
    this.order = order
    this.#tracked.report = order.report
    if (isFirst) this.onStart?.(order)
  }

  /** @param {string} how */
  end(how) {
    if (this.#tracked.wait !== this) return
    this.#tracked.wait = undefined
    clearTimeout(this.#timer)
    this.#signal?.removeEventListener('abort', this.#stop)
    this.#resolve(how)
    if (!ENDING_ORDERS.includes(how)) this.#tracked.sendNow({ type: 'waited', id: this.#subject.id, how })
  }

  hurry() {
    if (this.#due !== undefined) this.end('elapsed')
  }

  endGap() {
    if (this.#subject.type === 'gap') this.hurry()
  }

  /** Tells a new connection how much is left. */
  remind() {
    if (this.#due === undefined) return
    const leftMs = Math.max(1, this.#due - performance.now())
    this.#tracked.send({ ...this.#subject, report: this.#tracked.report, leftMs })
  }
}
