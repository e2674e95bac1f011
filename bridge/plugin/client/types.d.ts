// The parts of DSH's page that the script touches, and what the app sends it (bridge/inside). For type checking only.

export interface Context {
  inject(services: string[], start: (ctx: Context) => void): unknown
  effect(start: () => () => void): unknown
  on(event: string, listener: () => void): unknown
  slots: {
    inject(slot: string, start: () => () => void): unknown
    register(place: object, component: Function): () => void
  }
  locale: { getLocale(): { active: string }, subscribe(listener: () => void): () => void }
  connection: { openWebSocket(path: string): WebSocket }
  sessions: { list: { getSnapshot(): { phase: string, byId: object }, subscribe(listener: () => void): () => void } }
  uiWorkspace: { openSession(id: string): void }
}

export interface Question { part: string, session?: string, report?: string }

/** `at` is when it came, by `performance.now()`. `afterPress` marks the refusal of a press that met no app, until that is back. */
export interface Answer { part?: any, refusal?: string, afterPress?: boolean, at: number }

export interface Button { id: string, label: string, about?: string, main?: boolean }

export interface Card {
  key: string
  state: 'paused' | 'stopped' | 'waiting'
  title: string
  reason: string
  quote?: string
  notes: string[]
  countdown?: { label: string, remainingMs: number }
  buttons: Button[]
  hint?: string
}

export interface Line { turn: number, report: string, text: string }

export interface Choice { label: string, about: string, options: Button[], chosen: string }
