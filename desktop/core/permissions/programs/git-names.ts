// Whether an operand of git is a branch or a file. Its spelling cannot tell: `feature/next.js` may be either.
import { readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { readSmall, statOf } from '../../base/fs.ts'
import { repositoryOf } from '../../git/layout.ts'

/** A branch or a tag, or a remote's branch that a checkout would track. */
export function isRef(cwd: string, name: string): boolean {
  const folder = !/^\.|\.\.|[*:]/.test(name) && repositoryOf(cwd)?.commonDir
  if (!folder) return false
  const remotes = join(folder, 'refs/remotes')
  const places = ['heads', 'tags', 'remotes']
  if (statOf(remotes)?.isDirectory())
    places.push(...readdirSync(remotes).map((remote) => `remotes/${remote}`))
  const packed = readSmall(join(folder, 'packed-refs'))
  return places.some(
    (place) =>
      statOf(join(folder, 'refs', place, name))?.isFile() || packed.includes(` refs/${place}/${name}\n`),
  )
}

export const isOnDisk = (cwd: string, name: string): boolean => Boolean(statOf(resolve(cwd, name)))

/** Whether `git checkout NAME` would restore a file, which may be one that the user deleted. */
export function checksOutFile(cwd: string, name: string): boolean {
  if (isRef(cwd, name)) return false
  const [top = '', ...rest] = name.split('/')
  const inProject = !rest.length || top === 'src' || isOnDisk(cwd, top)
  return isOnDisk(cwd, name) || (inProject && /\.(?!x$)[a-z]\w*$/i.test(name))
}
