import { join, resolve } from 'node:path'
import { realPathOf } from '../../base/fs.ts'
import { parseLabelled, type Setting } from '../config-text.ts'
import type { Repository } from '../layout.ts'
import { type AgentFolders, runUserGit, type UserGit } from './user-git.ts'

export const BY_HAND = 'The user can run git outside the sandbox instead.'

/** What decides where git connects and how it logs in. Hooks, filters and submodules are not among them. */
const TRANSPORT =
  /^(?:(?:credential|http|url|ssh)\..+|core\.(?:sshcommand|askpass|gitproxy)|remote\..+\.(?:url|pushurl|proxy|uploadpack|receivepack)|(?:transfer|fetch)\.fsckobjects|lfs\.(?:url|pushurl|.+\.access)|remote\..+\.lfs(?:push)?url)$/
const INCLUDE = /^include(if\..+)?\.path$/

/** The git settings of a repository and its user, in the order that git reads them. */
export class UserSettings {
  readonly #settings: Setting[]

  constructor(settings: Setting[]) {
    this.#settings = settings
  }

  /** Refuses settings that the agent could have used to steer a connection. */
  static async read(git: UserGit, repository: Repository, agent: AgentFolders): Promise<UserSettings> {
    const { top, gitDir, commonDir } = repository
    const args = [`--git-dir=${gitDir}`, 'config', '--list', '--includes', '--show-origin', '-z']
    const entries = parseLabelled(await runUserGit(git, top, args))
    // No command or file tool can change these two.
    const guarded = [join(commonDir, 'config'), join(gitDir, 'config.worktree')]
    for (const [origin, key] of entries) {
      const file = origin.replace(/^file:/, '')
      const path = file.startsWith('/') ? file : `${top}/${file}`
      const isGuarded = guarded.includes(path) && realPathOf(path) === path
      if ((TRANSPORT.test(key) || INCLUDE.test(key)) && !isGuarded && agent.touches(path)) {
        throw new Error(
          `Nothing was done: ${resolve(path)} has git settings for remotes or logins, and the agent can write that file. ${BY_HAND}`,
        )
      }
    }
    return new UserSettings(entries.map(([, ...setting]) => setting))
  }

  all(wanted: string): string[] {
    return this.#settings.flatMap(([key, value]) => (key === wanted ? [value] : []))
  }

  get(key: string): string | undefined {
    return this.all(key).at(-1)
  }

  remotes(): string[] {
    return [...new Set(this.#settings.flatMap(([key]) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []))]
  }

  /** The settings that reaching one remote needs. Refuses any that names a file which the agent can write. */
  transport(remote: string, agent: AgentFolders): Setting[] {
    const settings = this.#settings.filter(
      ([key]) => TRANSPORT.test(key) && (/^remote\.(.+)\.\w+$/.exec(key)?.[1] ?? remote) === remote,
    )
    const [unsafe] = settings.find(([, value]) => agent.namedIn(value)) ?? []
    if (!unsafe) return settings
    // A key may hold an address with a login.
    const name = unsafe.replace(/\..*\./, '.*.')
    throw new Error(
      `Nothing was done: the git setting ${name} names a path that the agent can write. ${BY_HAND}`,
    )
  }
}
