import { basename } from 'node:path'
import { readSmall } from '../../base/fs.ts'
import type { Paths } from '../../files/paths.ts'

const SHEBANG = /^#!.*\b(?:ba|da|z|k)?sh\b/

/** The command that running a file amounts to. An installed package's file goes by the package's name. */
export function asProgram(file: string, args: string[]): string[] {
  const installed = /^(?:.*\/)?node_modules\/(?:\.bin\/|@[^/]+\/)?([^/]+)/.exec(file)?.[1]
  return [installed ?? (file.includes('/') ? file : `./${file}`), ...args]
}

/** A program of the project's own: the file that a link leads to, or the text of a shell script. */
export function ownProgram(paths: Paths, name: string, cwd: string): { link?: string; shell?: string } {
  if (!name.includes('/')) return {}
  const file = paths.classify(name, { from: cwd })
  if (file.outside || file.class !== 'open' || file.real.includes('/node_modules/')) return {}
  if (file.real !== file.entry) return { link: file.real }
  const text = readSmall(file.real)
  const isShell = text.startsWith('#!')
    ? SHEBANG.test(text)
    : /^[^.]+(?:\.(?:ba|z)?sh)?$/.test(basename(name))
  return isShell && !text.includes('\0') ? { shell: text } : {}
}
