import { relative } from 'node:path'
import { anyCase } from '../base/any-case.ts'

/** One repository, present or yet to be made, and the absolute paths that git must not take from it. */
export interface GitRules {
  top: string
  gitDir: string
  hidden: string[]
  /** Sealed source, for a command that may not read it. */
  unread: string[]
}

const each = (globs: string, attribute: string) =>
  globs.split(' ').map((glob) => `${anyCase(glob)} ${attribute}`)

/** These go by name, so they also cover files that exist only in history. */
const SECRET_NAMES = each(
  '.env .env.* *.env .env~ .dev.vars* credentials.json serviceaccountkey.json *.pem *.key id_rsa',
  'diff=cofre',
)
const TEMPLATE_NAMES = each('.env*.example .env*.sample .env*.template', '!diff')
const SOURCE_NAMES = each('*secret* *token* *key* **/secrets/**', 'diff=cofre')

/** A pattern that matches this path. It holds no white space, which would end it or the line. */
export const literal = (path: string) => path.replace(/[\\*?[]/g, '\\$&').replace(/[ \t\n\r]/g, '[[:space:]]')

/** The attributes that keep masks out of commits, and sealed files out of diffs. */
export function gitAttributes({ top, hidden, unread }: GitRules, looking: boolean): string {
  const pattern = (path: string) => `/${literal(relative(top, path))}`
  return [
    ...SECRET_NAMES,
    ...(looking ? SOURCE_NAMES : TEMPLATE_NAMES),
    ...hidden.map((path) => `${pattern(path)} filter=cofre diff=cofre`),
    ...unread.map((path) => `${pattern(path)} diff=cofre`),
    '',
  ].join('\n')
}
