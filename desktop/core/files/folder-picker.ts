import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve, sep } from 'node:path'
import { CofreError, messageOf } from '../base/errors.ts'
import type { Host } from '../base/host.ts'

const MAX_FOLDERS = 2000

/** A path as people type or paste it: with `~`, in quotes, or with space around it. */
export function typedPath(host: Host, typed: string): string {
  const home = host.env.HOME ?? homedir()
  const path = typed.trim().replace(/^(["'])(.*)\1$/, '$2')
  return resolve(
    home,
    path.replace(/^~(?=$|[\\/])/, () => home),
  )
}

/** A project is open to the agent and its commands, so it must not take in the whole home folder. */
export function requireOwnFolder(host: Host, root: string): void {
  const home = typedPath(host, '~')
  if (!join(existsSync(home) ? realpathSync(home) : home, sep).startsWith(join(root, sep))) return
  const text = {
    en: `${root} holds all your personal files. Choose the folder of one project.`,
    pt: `${root} contém todos os seus arquivos pessoais. Escolha a pasta de um projeto.`,
  }
  throw new CofreError(text, { kind: 'invalid' })
}

/** One level of the folder picker that stands in for the system's in a browser. */
export function listFolders(path: string): { path: string; parent?: string; folders: string[] } {
  try {
    const folders = readdirSync(path, { withFileTypes: true })
      .filter((entry) => !entry.name.startsWith('.') && (entry.isDirectory() || entry.isSymbolicLink()))
      .map(({ name }) => name)
      .filter((name) => existsSync(join(path, name)) && statSync(join(path, name)).isDirectory())
      .sort((a, b) => a.localeCompare(b))
    return {
      path,
      parent: dirname(path) === path ? undefined : dirname(path),
      folders: folders.slice(0, MAX_FOLDERS),
    }
  } catch (error) {
    const text = {
      en: `${path} cannot be opened: ${messageOf(error)}`,
      pt: `Não foi possível abrir ${path}: ${messageOf(error)}`,
    }
    throw new CofreError(text, { kind: 'not-found' })
  }
}
