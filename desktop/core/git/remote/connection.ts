import { join } from 'node:path'
import { isInside } from '../../base/fs.ts'
import { type GitOptions, type Host, type Place, userHome } from '../../base/host.ts'
import { loginPath } from '../../base/login-path.ts'
import { findTrustedProgram } from '../../base/programs.ts'
import { isClaimed, type Repository, repositoryOf } from '../layout.ts'
import { Relay } from './relay.ts'
import { UserSettings } from './settings.ts'
import { AgentFolders, userEnvironment } from './user-git.ts'

export interface RemoteRequest {
  action: 'push' | 'fetch'
  remote?: string
  branch?: string
}

/** One remote of the project's repository, checked and ready to be reached. Nothing has been sent yet. */
export interface Connection {
  repository: Repository
  settings: UserSettings
  relay: Relay
  /** They may hold a login. */
  urls: string[]
  branch?: string
  /** A confined git call in the project. It throws with git's message. */
  inProject(args: string[], options?: GitOptions): Promise<string>
}

export const lines = (text: string): string[] => text.split('\n').filter(Boolean)

function chooseRemote(settings: UserSettings, { action, remote }: RemoteRequest, branch?: string): string {
  const remotes = settings.remotes()
  const keys = [
    ...(action === 'push' ? [`branch.${branch}.pushremote`, 'remote.pushdefault'] : []),
    `branch.${branch}.remote`,
  ]
  const usual = [
    ...keys.map((key) => settings.get(key)),
    'origin',
    remotes.length === 1 ? remotes[0] : undefined,
  ]
  const name = (remote ? [remote] : usual).find((each) => each && remotes.includes(each))
  if (name) return name
  if (!remotes.length) throw new Error('This repository has no remote. Only the user can add one.')
  throw new Error(`Name one of the remotes that the user has set up: ${remotes.join(', ')}.`)
}

/** Works out what a request means, and has `use` carry it out. */
export async function withConnection<T>(
  { host, place, signal }: { host: Host; place: Place; signal: AbortSignal },
  request: RemoteRequest,
  use: (connection: Connection) => Promise<T>,
): Promise<T> {
  const inProject: Connection['inProject'] = async (args, options) => {
    const { exitCode, stdout, stderr } = await host.git(place.root, args, options)
    if (exitCode) throw new Error(stderr.trim() || `git ${args[0]} failed.`)
    return String(stdout)
  }
  const repository = repositoryOf(place.root)
  const isProjects =
    repository &&
    isClaimed(repository) &&
    !isInside(repository.top, userHome(host)) &&
    (repository.top === place.root || (await inProject(['ls-files'])))
  if (!isProjects) throw new Error('This project is not a git repository.')

  const current = (await inProject(['branch', '--show-current'])).trim() || undefined
  const branch = request.branch ?? (request.action === 'push' ? current : undefined)
  if (branch && (await host.git(place.root, ['check-ref-format', `refs/heads/${branch}`])).exitCode) {
    throw new Error(`${branch} is not the name of a branch.`)
  }

  const agent = new AgentFolders([repository.top, repository.commonDir, host.home], userHome(host))
  const env = userEnvironment(host.env, await loginPath(host), agent)
  const program = findTrustedProgram({ ...host, env }, 'git', place.root)
  if (!program) throw new Error('Git is not installed.')
  const git = { program, env, signal }
  const settings = await UserSettings.read(git, repository, agent)
  const relay = new Relay(git, join(place.dataDir, 'git'), chooseRemote(settings, request, branch ?? current))
  try {
    const urls = await relay.open(repository, settings, agent, request.action)
    return await use({ repository, settings, relay, urls, branch, inProject })
  } finally {
    relay.remove()
  }
}
