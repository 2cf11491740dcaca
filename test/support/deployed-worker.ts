// The built worker as it is deployed: in workerd, with a service-account key and no emulator. Every request
// that it sends ends at the fake of Google.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { convertV4MiniflareOptions, Miniflare } from 'miniflare'
import { parse } from 'smol-toml'
import { request as send } from 'undici'
import { FakeGoogle } from './fake-google/fake-google.ts'

const root = join(import.meta.dirname, '../..')
const built = join(root, 'dist/worker')
const wrangler = parse(readFileSync(join(root, 'wrangler.toml'), 'utf8'))

export const MINUTE = 60_000
export const DAY = 24 * 60 * MINUTE

/** The worker under test keeps every other address. */
const D1_PATH = '/d1.test'

async function migrate(batch, seed) {
  for (const file of readdirSync(join(built, 'migrations')).sort()) {
    const statements = readFileSync(join(built, 'migrations', file), 'utf8').split(/\n\s*\n/)
    await batch(statements.map((sql) => [sql]))
    if (file.startsWith('0001') && seed) await batch(seed)
  }
}

/**
 * `vars` add to a working configuration, and `undefined` removes one. `limits` replace rate limits by name.
 * `seed` is statements that fill the database while it has only the first migration.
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
  const common = {
    modules: true,
    compatibilityDate: wrangler.compatibility_date,
    d1Databases: wrangler.d1_databases.map(({ binding }) => binding),
  }
  const underTest = {
    ...common,
    name: 'cofre',
    modulesRoot: built,
    script: readFileSync(join(built, 'index.js'), 'utf8'),
    compatibilityFlags: wrangler.compatibility_flags,
    bindings: JSON.parse(JSON.stringify(bindings)),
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
    ...options,
  }
  const database = {
    ...common,
    name: 'database',
    script: readFileSync(join(import.meta.dirname, 'd1-worker.js'), 'utf8'),
    routes: [`127.0.0.1${D1_PATH}`],
  }
  const miniflare = new Miniflare(
    convertV4MiniflareOptions({
      host: '127.0.0.1',
      port: 0,
      cf: false,
      unsafeTriggerHandlers: true,
      handleStructuredLogs: ({ message }) => logs.push(message),
      workers: [underTest, database],
    }),
  )
  const url = (await miniflare.ready).origin

  /** Not `fetch`, whose web streams add up over thousands of calls. */
  async function ask(path, options) {
    // On a busy machine, a server closes an idle connection just as the next request takes it.
    const { statusCode, headers, body } = await send(url + path, { reset: !keepAlive, ...options })
    return { status: statusCode, headers: new Headers(headers), text: await body.text() }
  }

  /** Runs statements, each `[sql, ...values]`, in one transaction, and gives the rows of each. */
  async function batch(statements) {
    const { status, text } = await ask(D1_PATH, { method: 'POST', body: JSON.stringify(statements) })
    if (status !== 200) throw new Error(text)
    return JSON.parse(text)
  }
  await migrate(batch, seed)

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
    const { status, headers, text } = await ask(path, {
      method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body && { 'content-type': 'application/json' }),
      },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    })
    replies.push(JSON.stringify([...headers]), text)
    return { status, headers, body: text ? JSON.parse(text) : undefined }
  }

  return {
    url,
    google,
    googleUrl,
    admin,
    miniflare,
    logs,
    replies,
    call,
    /** Points a spawned `cofre` at this worker, and its sign-in at the fake. */
    env: {
      COFRE_PLATFORM_URL: url,
      FAKE_GOOGLE_URL: googleUrl,
      NODE_OPTIONS: `--import=${new URL('fake-google/redirect.js', import.meta.url)}`,
    },
    provision: (caller, projectId = randomUUID(), projectName = 'shop') =>
      call(caller, 'POST /v1/provision-auth', { provider: 'gip', projectId, projectName }),
    rows: async (sql, ...values) => (await batch([[sql, ...values]]))[0],
    /** Runs the scheduled job as if this much time had passed. */
    async runJob(later = 0) {
      const { text } = await ask(`/cdn-cgi/local/scheduled?format=json&time=${Date.now() + later}`)
      return JSON.parse(text)
    },
    async close() {
      signIn.close().closeAllConnections()
      await miniflare.dispose()
    },
  }
}
