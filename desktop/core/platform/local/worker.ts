import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import type * as MiniflareModule from 'miniflare'
import { builtFile } from '../../base/installation.ts'
import { migrate } from './migrate.ts'
import type { Ports } from './ports.ts'
import { LOCAL_ADMIN, LOCAL_PROJECT, LOCAL_TENANT } from './protocol.ts'

// These three repeat wrangler.toml, and a test holds them to it.
export const COMPATIBILITY = { compatibilityDate: '2026-12-01', compatibilityFlags: ['nodejs_compat'] }
export const JOB_MINUTES = 5

export interface LocalWorker {
  /** Runs the scheduled job now, and from now on: Miniflare fires no cron by itself. */
  schedule(): void
  stop(): Promise<void>
}

/** Serves the same worker that gets deployed, in workerd, with its database up to date. */
export async function startWorker(miniflare: string, folder: string, ports: Ports): Promise<LocalWorker> {
  const loaded = createRequire(join(miniflare, 'package.json'))('./') as typeof MiniflareModule
  const emulator = `127.0.0.1:${ports.emulator}`
  const runtime = new loaded.Miniflare(
    loaded.convertV4MiniflareOptions({
      host: '127.0.0.1',
      port: ports.worker,
      cf: false,
      telemetry: { enabled: false },
      resourcePersistencePath: join(folder, 'storage'),
      unsafeTriggerHandlers: true,
      name: 'cofre-platform',
      modules: true,
      script: readFileSync(builtFile('worker', 'index.js'), 'utf8'),
      ...COMPATIBILITY,
      d1Databases: ['DB'],
      bindings: {
        GCP_PROJECT_ID: LOCAL_PROJECT,
        FIREBASE_API_KEY: 'local-platform',
        FIREBASE_AUTH_EMULATOR_HOST: emulator,
        PLATFORM_TENANT_ID: LOCAL_TENANT,
        ADMIN_UIDS: LOCAL_ADMIN.uid,
        METADATA_SERVER_DETECTION: 'none',
      },
      // The worker accepts an emulator only beside this binding, which no variable can imitate.
      serviceBindings: { LOCAL_PLATFORM: () => new loaded.Response() },
      outboundService(request: MiniflareModule.Request) {
        const { origin } = new URL(request.url)
        if (origin === `http://${emulator}`) return loaded.fetch(request, { redirect: 'manual' })
        console.error(`Blocked a request to ${origin}: the local worker may call only the emulator.`)
        return new loaded.Response(null, { status: 403 })
      },
    }),
  )
  await migrate(await runtime.getD1Database('DB'), builtFile('worker', 'migrations'))

  const runJob = () =>
    runtime
      .dispatchFetch('http://127.0.0.1/cdn-cgi/local/scheduled')
      .then((reply) => reply.text())
      .catch(console.error)
  return {
    schedule() {
      void runJob()
      setInterval(runJob, JOB_MINUTES * 60_000)
    },
    stop: () => runtime.dispose(),
  }
}
