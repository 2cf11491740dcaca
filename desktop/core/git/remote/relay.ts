import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { readSmall } from '../../base/fs.ts'
import { ownedName, removeAbandoned } from '../../base/owner.ts'
import { formatConfig, type Setting } from '../config-text.ts'
import type { Repository } from '../layout.ts'
import { BY_HAND, type UserSettings } from './settings.ts'
import { type AgentFolders, runUserGit, type UserGit } from './user-git.ts'

/** Git reads only the project's objects: not its commit graph, bitmaps or refs, which a command could forge. */
const FIXED: Setting[] = [
  ['core.repositoryformatversion', '1'],
  ['core.bare', 'true'],
  ['core.hooksPath', '/dev/null'],
  ['core.alternateRefsCommand', 'true'],
  ['core.commitGraph', 'false'],
  ['core.multiPackIndex', 'false'],
  ['pack.useBitmaps', 'false'],
  ['gc.auto', '0'],
  ['maintenance.auto', 'false'],
]

const ADDRESS = /^(url\.|remote\..+\.(url|pushurl)$)/

/**
 * A bare repository of Cofre's own, in which the user's git runs outside the sandbox. It borrows the project's
 * objects and nothing else, so no hook, attribute, submodule or setting of the project's takes effect.
 */
export class Relay {
  readonly path: string
  readonly remote: string
  readonly #git: UserGit
  #settings: Setting[] = []

  constructor(git: UserGit, parent: string, remote: string) {
    mkdirSync(parent, { recursive: true, mode: 0o700 })
    // One that a killed Cofre left may hold a login.
    removeAbandoned(parent)
    this.path = join(parent, ownedName())
    this.remote = remote
    const own = { GIT_DIR: this.path, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' }
    this.#git = { ...git, env: { ...git.env, ...own } }
  }

  /** Sets the relay up for a repository, and gives the addresses that its remote really stands for. */
  async open(
    { top, commonDir }: Repository,
    settings: UserSettings,
    agent: AgentFolders,
    action: 'push' | 'fetch',
  ): Promise<string[]> {
    for (const folder of ['objects/info', 'refs']) mkdirSync(join(this.path, folder), { recursive: true })
    this.#write('HEAD', 'ref: refs/heads/none\n')
    this.#write('objects/info/alternates', `${join(commonDir, 'objects')}\n`)
    const shallow = readSmall(join(commonDir, 'shallow'))
    if (shallow) this.#write('shallow', shallow)
    const format = settings.get('extensions.objectformat')
    this.#settings = [...settings.transport(this.remote, agent), ...FIXED]
    if (format) this.#settings.push(['extensions.objectformat', format])
    this.#write('config', formatConfig(this.#settings))

    const which = action === 'push' ? ['--push', '--all'] : []
    const urls = (await this.run(['remote', 'get-url', ...which, '--', this.remote])).trim().split('\n')
    return urls.map((url) => {
      if (/^[^/]*:/.test(url) && !url.startsWith('file://')) return url
      // A repository on this machine runs its own hooks.
      const path = url.startsWith('file://') ? decodeURI(url.replace(/^file:\/\/[^/]*/, '')) : url
      const absolute = resolve(
        top,
        path.replace(/^~(?=\/)/, () => this.#git.env.HOME ?? '~'),
      )
      if (!agent.touches(join(absolute, '.git'))) return absolute
      throw new Error(
        `Nothing was done: the remote ${this.remote} lies where the agent can write. ${BY_HAND}`,
      )
    })
  }

  /** Points the remote at one address. It goes in the settings file: as an argument, its login would show in `ps`. */
  setUrl(url: string): void {
    const others = this.#settings.filter(([key]) => !ADDRESS.test(key))
    this.#write('config', formatConfig([...others, [`remote.${this.remote}.url`, url]]))
  }

  run(args: string[], input?: string): Promise<string> {
    return runUserGit(this.#git, this.path, args, input)
  }

  remove(): void {
    rmSync(this.path, { recursive: true, force: true })
  }

  #write(name: string, text: string): void {
    writeFileSync(join(this.path, name), text)
  }
}
