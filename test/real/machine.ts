import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { rootCertificates } from 'node:tls'
import { onTestFinished } from 'vitest'
import { canary } from '../support/canary.ts'
import { BIN } from '../support/cli.ts'
import { startApi } from '../support/loans.ts'
import { workspace } from '../support/workspace.ts'

/** Downloads that last from one run to the next, and each project's log. */
export const CACHE = join(import.meta.dirname, '../../.cache/real')
mkdirSync(CACHE, { recursive: true })

const NETWORK_SETTINGS = /^((https?|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|npm_config_registry)$/i
const NO_TELEMETRY = { DO_NOT_TRACK: '1', NEXT_TELEMETRY_DISABLED: '1', TURBO_TELEMETRY_DISABLED: '1' }

/** A throwaway user with an empty project, a terminal, and the canaries that their files hold. */
export function machine(name) {
  const base = workspace()
  const { root, home } = base
  const project = join(home, 'code', name)
  mkdirSync(project, { recursive: true })
  writeFileSync(join(home, '.gitconfig'), '[user]\nname = Ana\nemail = ana@example.com\n')
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([key]) => NETWORK_SETTINGS.test(key))),
    ...base.env,
    ...NO_TELEMETRY,
    PATH: `${home}/tools/bin:${home}/.local/share/pnpm/bin:${process.env.PATH}`,
  }
  const canaries = {}
  return {
    name,
    root,
    home,
    project,
    env,
    canaries,
    /** A made-up secret that the model must never receive. */
    secret: (label, length = 32, alphabet) =>
      (canaries[label] = canary(`${name} ${label}`, length, alphabet)),
    async terminal(command) {
      const cofre = `cofre() { "${process.execPath}" "${BIN}" "$@"; }`
      const child = spawn('bash', ['-c', `${cofre}\n${command}`], {
        cwd: project,
        env: { ...env, npm_config_cache: join(CACHE, 'npm'), npm_config_prefer_offline: 'true' },
        stdio: ['ignore', 'pipe', 'pipe'],
      })
      let text = ''
      for (const output of [child.stdout, child.stderr]) output.on('data', (piece) => (text += piece))
      const [code] = await once(child, 'close')
      return { text, failed: code !== 0 }
    },
  }
}

/** A database from `databases.ts` that ends with the test. */
export async function during(starting) {
  const server = await starting
  onTestFinished(server.stop)
  return server
}

/** An HTTPS API on this computer that answers `sent` only to `key`. The machine trusts it. */
export async function startMailApi({ env }, key) {
  const { host, ca } = await startApi(({ headers }, response) =>
    headers.authorization === `Bearer ${key}`
      ? response.end('sent')
      : response.writeHead(401).end('Invalid API key'),
  )
  const extra = env.NODE_EXTRA_CA_CERTS ? readFileSync(env.NODE_EXTRA_CA_CERTS, 'utf8') : ''
  appendFileSync(ca, ['', ...rootCertificates, extra].join('\n'))
  Object.assign(env, { NODE_EXTRA_CA_CERTS: ca, SSL_CERT_FILE: ca })
  return host
}

/** The commands that give the project its first commit and a remote, a bare repository beside it. */
export const FIRST_COMMIT = `git init -q -b main && git add -A && git commit -qm "Start the project" &&
  git init -q --bare -b main ~/origin.git && git remote add origin ~/origin.git && git push -qu origin main`

/** Checks that the remote has the agent's branch, and that the user finds a clean tree. */
export const ALL_PUSHED = `test "$(git rev-parse HEAD)" = "$(git -C ~/origin.git rev-parse "$(git branch --show-current)")" &&
  git status --porcelain && test -z "$(git status --porcelain)"`
