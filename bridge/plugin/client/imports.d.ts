// What DSH's page lends the script, and the style, which is joined in as text. For type checking only.

declare module 'react' {
  export const Fragment: unknown
  export function createElement(type: unknown, props?: object | null, ...children: unknown[]): unknown
  export function useCallback<T>(callback: T, inputs: unknown[]): T
  export function useEffect(start: () => () => void): void
  export function useState<T>(first: T): [T, (next: T) => void]
  export function useSyncExternalStore<T>(subscribe: (changed: () => void) => () => void, read: () => T): T
}

declare module '@deepseek-ai/dsh-client-ui-primitives'

declare module '*.css' {
  const text: string
  export default text
}
