// The built worker as it is deployed: in workerd, with a service-account key and no emulator. Every request
// that it sends ends at the fake of Google.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { convertV4MiniflareOptions, Miniflare } from 'miniflare'
import { parse } from 'smol-toml'
import { FakeGoogle } from './fake-google/fake-google.ts'

const root = join(import.meta.dirname, '../..')
const built = join(root, 'dist/worker')
const wrangler = parse(readFileSync(join(root, 'wrangler.toml'), 'utf8'))

export const MINUTE = 60_000
export const DAY = 24 * 60 * MINUTE

async function migrate(db, seed) {
  for (const file of readdirSync(join(built, 'migrations')).sort()) {
    const statements = readFileSync(join(built, 'migrations', file), 'utf8').split(/\n\s*\n/)
    await db.batch(statements.map((sql) => db.prepare(sql)))
    if (file.startsWith('0001')) await seed?.(db)
  }
}

/**
 * `vars` add to a working configuration, and `undefined` removes one. `limits` replace rate limits by name.
 * `seed` fills the database while it has only the first migration.
 */
export async function startDeployedWorker({
  google = new FakeGoogle(),
  vars = {},
  limits = {},
  options = {},
  keepAlive = false,
  seed,
} = {}) {
  const admin = google.addUser({ email: 'admin@example.com', password: 'admin password' })
  const logs = []
  const bindings = {
    ...wrangler.vars,
    GCP_PROJECT_ID: google.projectId,
    FIREBASE_API_KEY: google.apiKey,
    PLATFORM_TENANT_ID: google.platformTenant.id,
    ADMIN_UIDS: admin.localId,
    GOOGLE_SERVICE_ACCOUNT: JSON.stringify(google.serviceAccount),
    ...vars,
  }
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      host: '127.0.0.1',
      port: 0,
      cf: false,
      modules: true,
      modulesRoot: built,
      script: readFileSync(join(built, 'index.js'), 'utf8'),
      compatibilityDate: wrangler.compatibility_date,
      compatibilityFlags: wrangler.compatibility_flags,
      bindings: JSON.parse(JSON.stringify(bindings)),
      d1Databases: wrangler.d1_databases.map(({ binding }) => binding),
      ratelimits: Object.fromEntries(
        wrangler.ratelimits.map(({ name, namespace_id, simple }) => [
          name,
          { namespace_id, simple: { ...simple, limit: limits[name] ?? simple.limit } },
        ]),
      ),
      outboundService: {
        node(request, response) {
          request.url = `/${request.headers.host}${request.url}`
          google.listener(request, response)
        },
      },
      handleStructuredLogs: ({ message }) => logs.push(message),
      ...options,
    }),
  )
  const url = (await miniflare.ready).origin
  const db = await miniflare.getD1Database('DB')
  await migrate(db, seed)
  const signIn = createServer(google.listener).listen(0, '127.0.0.1')
  await once(signIn, 'listening')
  const googleUrl = `http://127.0.0.1:${signIn.address().port}`

  const tokens = new WeakMap()
  const tokenOf = (user) => tokens.get(user) ?? tokens.set(user, google.idToken(user)).get(user)
  const replies = []

  /** `caller` is a user of the fake, a token, or nothing. */
  async function call(caller, route, body) {
    const [method, path] = route.split(' ')
    const token = typeof caller === 'object' ? tokenOf(caller) : caller
    const response = await fetch(url + path, {
      method,
      headers: {
        // On a busy machine, workerd closes an idle connection just as the next request takes it.
        ...(!keepAlive && { connection: 'close' }),
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body && { 'content-type': 'application/json' }),
      },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    })
    const text = await response.text()
    replies.push(JSON.stringify([...response.headers]), text)
    return { status: response.status, headers: response.headers, body: text ? JSON.parse(text) : undefined }
  }

  return {
    url,
    google,
    googleUrl,
    admin,
    db,
    miniflare,
    logs,
    replies,
    call,
    /** Points a spawned `cofre` at this worker, and its sign-in at the fake. */
    env: {
      COFRE_PLATFORM_URL: url,
      FAKE_GOOGLE_URL: googleUrl,
      NODE_OPTIONS: `--import=${new URL('fake-google/redirect.ts', import.meta.url)}`,
    },
    provision: (caller, projectId = randomUUID(), projectName = 'shop') =>
      call(caller, 'POST /v1/provision-auth', { provider: 'gip', projectId, projectName }),
    rows: async (sql, ...values) =>
      (
        await db
          .prepare(sql)
          .bind(...values)
          .all()
      ).results,
    /** Runs the scheduled job as if this much time had passed. */
    runJob: async (later = 0) =>
      (await miniflare.getWorker()).scheduled({ scheduledTime: new Date(Date.now() + later) }),
    async close() {
      signIn.close().closeAllConnections()
      await miniflare.dispose()
    },
  }
}
