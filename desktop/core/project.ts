import { realpathSync, statSync } from 'node:fs'
import type { Run } from './agent/run.ts'
import type { Toolbox } from './agent/toolbox.ts'
import { CofreError } from './base/errors.ts'
import { dataDirOf, type Host, isPrivateFolder, type Place, projectId } from './base/host.ts'
import { Broker } from './broker/broker.ts'
import { Checkpoints } from './checkpoints/checkpoints.ts'
import { FileIndex } from './files/file-index.ts'
import { McpServers } from './mcp/servers.ts'
import { currentModel } from './models/choice.ts'
import { Permissions } from './permissions/permissions.ts'
import type { Platform } from './platform/platform.ts'
import { Sandbox } from './sandbox/sandbox.ts'
import { ContentInspector } from './secrets/content/inspector.ts'
import { ProjectSecrets } from './secrets/project-secrets.ts'
import type { SessionRun } from './sessions/parts.ts'
import { Sessions } from './sessions/sessions.ts'
import { Workbench } from './workbench/workbench.ts'

export function locateProject(host: Host, folder: string): Place {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new CofreError(
      { en: `${folder} is not a folder.`, pt: `${folder} não é uma pasta.` },
      { kind: 'not-found' },
    )
  }
  return placeAt(host, realpathSync(folder))
}

/** For a real path, which may no longer exist. */
export function placeAt(host: Host, root: string): Place {
  const id = projectId(root)
  return { id, root, dataDir: dataDirOf(host, root) }
}

/** An open project and its parts. Making one does no work: each part starts when first used. */
export class Project implements Place {
  readonly id: string
  readonly root: string
  readonly dataDir: string
  readonly place: Place
  readonly host: Host
  readonly platform: Platform
  readonly files: FileIndex
  readonly secrets: ProjectSecrets
  readonly permissions: Permissions
  readonly sandbox: Sandbox
  readonly broker: Broker
  readonly checkpoints: Checkpoints
  readonly workbench: Workbench
  readonly mcp: McpServers
  readonly sessions: Sessions
  #tools: Promise<Toolbox> | undefined
  #prepared: Promise<unknown> | undefined
  readonly #closing = new AbortController()

  constructor(host: Host, platform: Platform, place: Place) {
    this.id = place.id
    this.root = place.root
    this.dataDir = place.dataDir
    this.place = place
    this.host = host
    this.platform = platform
    this.files = new FileIndex(host, place, { inspector: new ContentInspector(host) })
    this.secrets = new ProjectSecrets(host, place, this.files, async (save) => {
      const saved = await this.sandbox.quiesce(save)
      await this.checkpoints.dropSecrets().catch((error) => host.log.error('checkpoints not swept', error))
      return saved
    })
    this.permissions = new Permissions(host, place, this.files)
    this.sandbox = new Sandbox(host, place, this.files, this.secrets)
    this.broker = new Broker(host, place, this.files, this.secrets)
    this.checkpoints = new Checkpoints(host, place, this.files, this.secrets)
    this.workbench = new Workbench(host, place, {
      files: this.files,
      secrets: this.secrets,
      permissions: this.permissions,
      sandbox: this.sandbox,
      broker: this.broker,
      startPlatformFor: (names) => platform.local.startFor(names),
      agentIsChanging: () => this.checkpoints.busy,
    })
    this.mcp = new McpServers(this)
    this.sessions = new Sessions({
      host,
      place,
      secrets: this.secrets,
      checkpoints: this.checkpoints,
      // Loaded when first needed, so that commands with no agent do not pay for its tools.
      agent: {
        requireModel: () => currentModel(host),
        run: async (run) => (await import('./agent/agent.ts')).runAgent(await this.#equip(run), this.mcp),
        compact: async (run) => (await import('./agent/compaction.ts')).compactNow(await this.#equip(run)),
        afterRun: (sessionId) => this.workbench.afterRun(sessionId),
      },
    })
  }

  tools(): Promise<Toolbox> {
    return (this.#tools ??= Promise.all([import('./agent/toolbox.ts'), import('./tools/index.ts')]).then(
      ([{ Toolbox }, { toolsFor }]) => new Toolbox(toolsFor(this)),
    ))
  }

  async close(): Promise<void> {
    this.#closing.abort()
    await this.sessions.close()
    await Promise.all([this.workbench.close(), this.mcp.close(), this.#prepared])
    await this.sandbox.close()
    this.broker.close()
    this.files.close()
  }

  /** Does, once, what the first command would wait for. That command meets any failure again, and reports it. */
  #prepare(): void {
    const { signal } = this.#closing
    if (signal.aborted || isPrivateFolder(this.host, this.root)) return
    this.#prepared ??= Promise.allSettled([
      this.permissions.prepare(),
      this.secrets.prepare(),
      this.sandbox.prepare(signal),
      this.checkpoints.prepare(signal),
      this.files.prepare(signal),
    ])
  }

  async #equip(run: SessionRun): Promise<Run> {
    return {
      ...run,
      root: this.root,
      tools: await this.tools(),
      model: () => currentModel(this.host),
      permissions: this.permissions,
      secrets: this.secrets,
      log: this.host.log,
      whileWaiting: () => void (run.session.mode.plan || this.#prepare()),
      beforeChange: () => this.workbench.beforeAgentChange(run.session.id, run.signal),
      checkpoint: (turn, paths, work) => this.checkpoints.track(turn, paths, work),
    }
  }
}
