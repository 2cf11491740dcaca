import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Localized } from '../../../shared-schema/text.ts'

/** A mention ends at a space, or where a comma or semicolon leads to the next. */
const MENTION = /(?<=^|[\s([`'",;])@(?:"([^"\n]+)"|((?:(?![,;]@)\S)+))/g
/** What people write after a path: punctuation, then before that a line, as in `a.js:12` or `a.js#L3-L9`. */
const ENDINGS = [/(?:['’]s)?[.,;:!?)\]`'"]{0,4}$/, /(?::\d{1,9}(?:[-:]\d{1,9})?|#L\d{1,9}(?:-L?\d{1,9})?)$/]
const LIKE_A_FILE_NAME = /^[^/][^@(]{0,200}\.[a-z]\w{0,4}$/
const MAX_ATTACHMENTS = 20

function toolFor(path: string): string | undefined {
  try {
    return statSync(path).isDirectory() ? 'list_directory' : 'read_file'
  } catch {
    return undefined
  }
}

/** The paths that a mention may mean: the word as typed, then with each of `ENDINGS` taken off in turn. */
const candidatesOf = (word: string) =>
  ENDINGS.reduce((all, ending) => [...all, (all.at(-1) ?? word).replace(ending, '')], [word])

/**
 * The files and folders that a message names with `@`, and those that it seems to name and that are not
 * attached. `@types/node`, `@/lib/a.js` and the like are just words.
 */
export function findAttachments(
  root: string,
  text: string,
): { found: { path: string; tool: string }[]; missing: string[] } {
  const found = new Map<string, string>()
  const missing = new Set<string>()
  for (const [, quoted, bare = ''] of text.matchAll(MENTION)) {
    const candidates = (quoted ? [quoted] : candidatesOf(bare)).filter((path) => /[^./]/.test(path))
    const path = candidates.find((candidate) => toolFor(resolve(root, candidate)))
    const tool = path && toolFor(resolve(root, path))
    const meant = path ?? candidates.at(-1) ?? ''
    if (tool && (found.size < MAX_ATTACHMENTS || found.has(meant))) found.set(meant, tool)
    else if (tool || quoted || LIKE_A_FILE_NAME.test(meant)) missing.add(meant.slice(0, 200))
    if (missing.size === MAX_ATTACHMENTS) break
  }
  return { found: [...found].map(([path, tool]) => ({ path, tool })), missing: [...missing] }
}

export const notAttached = (paths: string[]): Localized => ({
  en: `Not attached: ${paths.join(', ')}. @ takes paths from the project's top folder, up to ${MAX_ATTACHMENTS} in a message.`,
  pt: `Não anexado: ${paths.join(', ')}. O @ aceita caminhos a partir da pasta principal do projeto, até ${MAX_ATTACHMENTS} por mensagem.`,
})
