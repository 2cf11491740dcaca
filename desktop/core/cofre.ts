import { mkdirSync, realpathSync } from 'node:fs'
import { join, resolve } from 'node:path'
import envPaths from 'env-paths'
import type { AppEvent } from '../../shared-schema/app-event.ts'
import { DEFAULT_SETTINGS, Settings } from '../../shared-schema/settings.ts'
import { Emitter } from './base/emitter.ts'
import type { Host } from './base/host.ts'
import { JsonStore } from './base/json-store.ts'
import { Log } from './base/log.ts'
import { Platform } from './platform/platform.ts'
import { locateProject, Project } from './project.ts'
import { KeyStore } from './secrets/key-store.ts'

function createHost(env: NodeJS.ProcessEnv): Host {
  const folder = resolve(env.COFRE_HOME || envPaths('cofre', { suffix: '' }).data)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const home = realpathSync(folder)
  const host: Host = {
    env,
    home,
    settings: new JsonStore(join(home, 'settings.json'), Settings, DEFAULT_SETTINGS),
    keys: new KeyStore(home, env),
    events: new Emitter(),
    log: new Log(join(home, 'cofre.log')),
    ownPorts: new Set(),
    git: async (...call) => (await import('./sandbox/git/run-git.ts')).runGit(host, ...call),
  }
  return host
}

/** The root of core: one for each process. */
export class Cofre {
  readonly host: Host
  readonly platform: Platform
  readonly #projects = new Map<string, Project>()

  constructor(env: NodeJS.ProcessEnv) {
    this.host = createHost(env)
    this.platform = new Platform(this.host)
  }

  project(folder: string): Project {
    const place = locateProject(this.host, folder)
    const project = this.#projects.get(place.id) ?? new Project(this.host, this.platform, place)
    this.#projects.set(place.id, project)
    return project
  }

  /** What a window that connects now must be told, to know which sessions are at work. */
  sessionStates(): AppEvent[] {
    return [...this.#projects.values()].flatMap(({ id: projectId, sessions }) =>
      sessions
        .running()
        .map(({ id, state }) => ({ type: 'session-state' as const, projectId, sessionId: id, state })),
    )
  }

  /** Stops a project's sessions and whatever else runs in it. */
  async closeProject(id: string): Promise<void> {
    const project = this.#projects.get(id)
    this.#projects.delete(id)
    await project?.close()
  }

  /** For text that belongs to no one project, such as an unexpected error. */
  scrub(text: string): string {
    return [...this.#projects.values()].reduce((clean, { secrets }) => secrets.scrubber.scrub(clean), text)
  }

  async close(): Promise<void> {
    await Promise.all([...this.#projects.values()].map((project) => project.close()))
    await this.platform.close()
  }
}
