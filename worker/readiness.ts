import type { Readiness, ReadinessCheck } from '../shared-schema/readiness.ts'
import { authDomain } from './config.ts'
import { newCredential } from './google/credential.ts'
import { errorFields, log } from './log.ts'
import { isRefusal } from './refusal.ts'
import type { Scope } from './scope.ts'
import { displayName } from './tenants/display-name.ts'

type Status = ReadinessCheck['status']

/** Three missed runs. */
const JOB_OVERDUE_MS = 16 * 60_000

const onlyDenial = (error: unknown) => isRefusal(error, 'google-permission') && Promise.reject(error)

/** Tries what provisioning needs, and changes nothing. A check whose ground has failed is skipped. */
export async function checkReadiness({ config, db, google, requestId }: Scope): Promise<Readiness> {
  const checks: ReadinessCheck[] = []
  async function check(name: ReadinessCheck['name'], possible: boolean, run: () => Promise<Status>) {
    try {
      checks.push({ name, status: possible ? await run() : 'skipped' })
      return possible
    } catch (error) {
      log('warn', 'not ready', requestId, { check: name, ...errorFields(error) })
      checks.push({ name, status: 'failed', ...(isRefusal(error) && { problem: error.code }) })
      return false
    }
  }
  const works = (work: () => Promise<unknown>) => () => work().then((): Status => 'ok')
  const { connection } = google
  const deployed = config.mode === 'deployed'
  const jobRanAt = () => db.prepare('SELECT job_ran_at FROM platform').first<number | null>('job_ran_at')
  const listTenants = () => connection.call(({ auth }) => auth.tenantManager().listTenants(1))

  const database = await check('database', true, works(jobRanAt))
  // A new exchange: the access token in use outlives a deleted key by up to an hour.
  const key = await check(
    'key',
    deployed,
    works(() => connection.call(() => newCredential(config).getAccessToken())),
  )
  const role = await check('role', key, async () => {
    await google.domains.read()
    // A narrower role can read the configuration and still be denied the tenants, or any change to them.
    // Deleting an id that no tenant has asks for the right to write, and writes nothing.
    await listTenants().catch(onlyDenial)
    await google.tenants.remove(`${displayName('probe')}-00000`).catch(onlyDenial)
    return 'ok'
  })
  const tenancy = await check('multi-tenancy', role || !deployed, works(listTenants))
  await check('platform-tenant', tenancy, async () =>
    (await google.tenants.settings(config.PLATFORM_TENANT_ID)).signIn.password ? 'ok' : 'failed',
  )
  await check('authorized-domains', role, async () => {
    const authorizedDomains = await google.domains.read()
    return ['localhost', authDomain(config)].every((domain) => authorizedDomains.includes(domain))
      ? 'ok'
      : 'warning'
  })
  await check('job', database, async () =>
    Date.now() - ((await jobRanAt()) ?? 0) < JOB_OVERDUE_MS ? 'ok' : 'warning',
  )
  return { ready: checks.every(({ status }) => status !== 'failed'), checks }
}
