import { type Config, type Env, readConfig } from './config.ts'
import { Google } from './google/google.ts'
import { Refusal } from './refusal.ts'

interface Services {
  config: Config
  db: D1Database
  google: Google
}

/** What one request, or one run of the scheduled job, works with. */
export interface Scope extends Services {
  requestId: string
  /** Who the audit log names. */
  actor: { uid: string; email: string | null }
}

/** Kept between requests, and with them Google's access token and signing certificates. */
const started = new WeakMap<Env, Services>()

export function openScope(env: Env, requestId: string): Scope {
  let services = started.get(env)
  if (!services) {
    const config = readConfig(env)
    if (Array.isArray(config)) throw new Refusal('misconfigured', { reason: config.join('; ') })
    services = { config, db: config.DB, google: new Google(config) }
    started.set(env, services)
  }
  return { ...services, requestId, actor: { uid: 'system', email: null } }
}

/** For what the Auth emulator does not implement. */
export function requireDeployed({ config }: Scope): void {
  if (config.mode === 'local') throw new Refusal('deployed-only')
}
