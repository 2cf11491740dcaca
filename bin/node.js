import { chmodSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { cachedNode, caches, POINTER } from './node-cache.cjs'
import { NPM_FLAGS, onPath, step } from './programs.js'
import { isNewEnough } from './runtime.cjs'

function newFolderIn(cache) {
  try {
    mkdirSync(cache, { recursive: true })
    const folder = mkdtempSync(join(cache, 'node-'))
    // Other users of this installation run the same copy.
    chmodSync(folder, 0o755)
    return folder
  } catch {
    return undefined
  }
}

function fromConda(major, folder) {
  const prefix = join(folder, 'conda')
  step('micromamba', [
    'create',
    '-y',
    '-q',
    '-p',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    `nodejs=${major}`,
  ])
  return join(prefix, 'bin/node')
}

/** These are the packages that npm's `node` installs by a script. Asking for one runs no script. */
function fromNpm(major, folder) {
  const appleSilicon = process.platform === 'darwin' && process.arch === 'arm64'
  const name = `${appleSilicon ? 'node-bin' : 'node'}-${process.platform}-${process.arch}`
  writeFileSync(join(folder, 'package.json'), '{}')
  step('npm', ['install', `${name}@${major}`, ...NPM_FLAGS], { cwd: folder })
  return join(folder, 'node_modules', name, 'bin/node')
}

/** Puts a Node of this major version into an empty folder, and gives the path of its program. */
export function fetchNode(major, folder) {
  try {
    if (onPath('micromamba')) return fromConda(major, folder)
  } catch {
    console.error('conda-forge did not give it; trying npm.')
  }
  return fromNpm(major, folder)
}

/** This Node if it is new enough, else a Node 24 that is fetched once. */
export function findNode() {
  if (isNewEnough) return process.execPath
  const found = cachedNode()
  if (found) return found
  for (const cache of caches()) {
    const folder = newFolderIn(cache)
    if (!folder) continue
    console.error(
      `Cofre needs Node 22.19 or later, and this is ${process.version}. Fetching Node 24, once, into ${cache}…`,
    )
    try {
      const node = fetchNode(24, folder)
      // The pointer comes last, so an interrupted fetch is never used.
      writeFileSync(join(folder, POINTER), relative(cache, node))
      renameSync(join(folder, POINTER), join(cache, POINTER))
      return node
    } catch (error) {
      rmSync(folder, { recursive: true, force: true })
      throw new Error(
        `Node 24 could not be fetched: ${error.message} Install Node 24 yourself, and try again.`,
      )
    }
  }
  throw new Error(
    'There is nowhere to keep Node 24. Install it yourself, or set COFRE_CACHE to a folder you can write.',
  )
}
