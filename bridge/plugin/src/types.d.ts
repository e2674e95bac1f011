// The parts of DSH, and of the socket protocol, that the plugin touches. For type checking only.

import type { Tracked } from './tracked.mjs'

export interface Message {
  id: string
  role: 'user'
  content: { type: 'text', text: string }[]
  source: { kind: string, [key: string]: unknown }
}

export interface SessionEvent { type: string, seq: number, data: any }

export interface Session {
  id: string
  header: { version: number, cwd?: string, origin?: string, parentSession?: string }
  /** The messages that the model reads, as event numbers. */
  surface?: { nodes?: readonly number[] }
  /** The log so far: the first in DSH 0.2, the second in 0.1. */
  snapshotEvents?(): readonly SessionEvent[]
  events?: readonly SessionEvent[]
  append(type: string, data: object, options?: { surfaceOp: 'append' | object, sourceEventSeqs?: number[] }): unknown
}

export interface Agent {
  id: string
  session: Session
  status: 'idle' | 'running'
  inbox?: {
    nextTurn: Message[]
    nextStep: Message[]
    remove(id: string): boolean
    append(target: 'next-turn', message: Message): void
    claim(target: 'next-step' | 'next-turn', turn: number): Message[]
  }
  send(message: Message, target: 'next-step' | 'next-turn', wake: boolean): void
  followup(message: Message): void
  cancel(cause: { kind: 'hook', reason: string } | { kind: 'user' }, options: { keepInbox: true }): void
}

export interface Step { agent: Agent, turn: number, step: number, signal?: AbortSignal }

export interface PreStep extends Step { messages: Message[] }

export interface RequestError extends Step {
  provider: string
  failure: { message: string, code: string, status?: number, providerRetryAfterMs?: number }
  retryPolicy?: { mode: string }
}

export interface Context {
  on(event: string, listener: (...args: any[]) => unknown, options?: { prepend: boolean }): () => void
  /** A service, such as `goals`, or nothing where DSH runs without it. */
  get(service: string): any
  effect(start: () => () => void): unknown
  inject(services: string[], start: (ctx: Context) => void): unknown
  logger: { warn(line: string): void }
  commands: { register(command: object): unknown }
}

/** The config of the plugin's row. The installer writes none. */
export interface Config {
  /** How long to wait for an answer. The end-to-end tests raise it, so that a loaded machine changes no count. */
  deadlineMs?: number
}

/** Sets a loaded copy of the plugin to work. `unstuck exec` puts one that does nothing first, for `all` versions. */
export type Copy = (() => void) & { version?: string }

/** One line of the protocol, in either direction. What the app sends is checked where it is used. */
export type Packet = Record<string, any>

/** Tokens as DSH counts them: those that the provider gave, and those of tries for which it gave none. */
export interface Spending { usage?: Packet, estimate?: Packet }

export interface LinkUser {
  connected(): void
  obey(packet: Packet, late: boolean): void
}

export type OrderHandler = (tracked: Tracked, order: Packet, late: boolean) => unknown

export type EventHandler = (tracked: Tracked, event: SessionEvent) => unknown

/** The retries that DSH's chat shows as one row. */
export interface Chain { key: string, retryId: string, length: number }
