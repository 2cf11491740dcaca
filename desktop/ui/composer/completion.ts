import type { Localized } from '../../../shared-schema/text.ts'

export const COMMANDS = {
  te2e: { en: 'Test the app in a browser', pt: 'Testar o app em um navegador' },
  auth: { en: 'Set up Firebase auth', pt: 'Configurar a autenticação do Firebase' },
  credentials: { en: 'Add keys to .env', pt: 'Adicionar chaves ao .env' },
  undo: { en: 'Rewind the last turn', pt: 'Desfazer o último turno' },
  compact: {
    en: 'Summarise the conversation to free context',
    pt: 'Resumir a conversa para liberar contexto',
  },
  export: {
    en: 'Save this session as Markdown, or “/export json”',
    pt: 'Salvar a sessão em Markdown, ou “/export json”',
  },
} satisfies Record<string, Localized>
export type CommandName = keyof typeof COMMANDS

/** A message that starts with a path, such as `/api/users fails`, is not a command. */
export function parseCommand(text: string): { name: CommandName; argument: string } | undefined {
  const [, name = '', argument = ''] = /^\/(\w+)(?:\s+(.*))?$/s.exec(text.trim()) ?? []
  return Object.hasOwn(COMMANDS, name) ? { name: name as CommandName, argument } : undefined
}

/** What is being typed at the caret, and the part of the text that a choice replaces. */
export interface Trigger {
  kind: 'command' | 'file'
  query: string
  start: number
  end: number
}

export function triggerAt(text: string, caret: number): Trigger | undefined {
  const before = text.slice(Math.max(0, caret - 500), caret)
  const end = caret + /^\S*/.exec(text.slice(caret))![0].length
  if (/^\/[\w-]*$/.test(before)) return { kind: 'command', query: before.slice(1), start: 0, end }
  const [, typed, quoted, bare] = /(?:^|[\s(,;])(@(?:"([^"\n]*)|([^\s",;]*)))$/.exec(before) ?? []
  return typed ? { kind: 'file', query: quoted ?? bare ?? '', start: caret - typed.length, end } : undefined
}

/**
 * Whether a path is plainly what is being typed, so that Enter may take it. The search also finds paths that
 * merely have the letters, and `@types/node` or `@media` is often no file at all.
 */
export function isMeant(typed: string, found: string): boolean {
  const [query, path] = [typed.toLowerCase(), found.toLowerCase()]
  if (/^types\/[\w-]+$/.test(query)) return false
  if (path.startsWith(query) || path.endsWith(`/${query}`)) return true
  const name = path.slice(path.lastIndexOf('/') + 1)
  if (query.includes('/')) return false
  let at = 0
  const abbreviates =
    name[0] === query[0] && [...query].every((letter) => (at = name.indexOf(letter, at) + 1))
  return abbreviates || name.includes(query)
}

export const mention = (path: string) => (/\s/.test(path) ? `@"${path}"` : `@${path}`)
