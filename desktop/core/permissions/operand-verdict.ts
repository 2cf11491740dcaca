import { resolve } from 'node:path'
import type { Judgement } from '../../../shared-schema/verdict.ts'
import { isInside } from '../base/fs.ts'
import type { Paths, Target } from '../files/paths.ts'
import { objections } from './path-verdict.ts'
import type { FileUse } from './programs/behaviour.ts'
import { spell } from './shell/word.ts'

/** No system opens a longer path. */
const PATH_MAX = 4096

/** Devices that hold nobody's data. */
export const isStandardDevice = (path: string): boolean =>
  /^\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|fd\/\d+)$/.test(path)

/**
 * Whether a path is in the private `/tmp` that a command has on Linux, and so is not outside the project.
 * That excludes a folder of `/tmp` that holds the project, home or data folder, and any path with `..` or `~`.
 */
function inPrivateTemp({ folders }: Paths, from: string, path: string): boolean {
  if (process.platform !== 'linux' || /^~|(?:^|\/)\.\.(?:\/|$)/.test(path)) return false
  const [, top, first] = resolve(from, path).split('/')
  return top === 'tmp' && !Object.values(folders).some((folder) => isInside(`/tmp/${first}`, folder))
}

const hasExtension = (path: string) => /\.[a-z]\w*$/i.test(path) && !/\w\.\.\w/.test(path)

/** Whether a class that comes from a name is no reason to object to this use. */
function excused(target: Target, { path, use }: FileUse): boolean {
  // The sandbox has its own /proc and /dev and an empty home folder, so these are merely outside.
  if (use === 'name' || target.rule === 'system' || target.rule === 'homeCredentials') return true
  if (use === 'code') return target.kind === 'source'
  if (use === 'stage' && (target.kind === 'source' || target.kind === 'template')) return true
  // `fix-token` may be a branch, and `tokens` a folder.
  const mayBeNoFile =
    use === 'either' ? ['word', 'folder'] : use === 'tree' || use === 'stage' ? ['word'] : []
  return mayBeNoFile.includes(target.rule) && !target.stats && !hasExtension(path)
}

/**
 * One path that a word with wildcards or variables stands for, to be classed by its name. A `*` inside a name
 * matches nothing, and `…` is a name, or part of one, that no rule seals. `~user` is taken for the home folder.
 */
const withoutWildcards = (word: string) =>
  word
    .replace(/^~[a-z_][\w-]*(?=\/|$)/i, '~')
    .replace(/(?<=^|\/)\*+(?=\/|$)/g, '…')
    .replaceAll('*', '')
    .replace(/[?\uFDD0\uFDD1]/g, '…')

/**
 * What stands in the way of a command's use of a file. A wildcard or a variable counts only for what it
 * surely names: whatever else it might name is the sandbox's business.
 */
export function operandObjections(paths: Paths, from: string, file: FileUse): Judgement[] {
  if (file.path === '' || file.path === '-' || file.path.length > PATH_MAX || isStandardDevice(file.path))
    return []
  const path = withoutWildcards(file.path)
  const readings = [paths.classify(path, { from })]
  // `.ssh` is sealed as a folder, whether or not it is there.
  if (!readings[0]?.stats && file.use !== 'either')
    readings.push(paths.classify(path, { from, folder: true }))
  const isPrivate = inPrivateTemp(paths, from, path)
  const isOneFile = path === file.path
  const found = readings.flatMap((target) =>
    objections({
      ...target,
      shown: isOneFile ? target.shown : spell(file.path),
      class: excused(target, file) ? 'open' : target.class,
      outside: target.outside && !isPrivate,
    }),
  )
  // A pattern names no file that the user could be offered to rename.
  return isOneFile ? found : found.map(({ verdict, reason }) => ({ verdict, reason }))
}
