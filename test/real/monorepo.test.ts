import { test } from 'vitest'
import { freePort, startPostgres } from '../support/databases.ts'
import { ALL_PUSHED, during, FIRST_COMMIT, machine, startMailApi } from './machine.ts'
import { play } from './play.ts'
import { agent, borrow, call, edit, push, save, user } from './steps.ts'

const manifest = (name, more) => JSON.stringify({ name, private: true, type: 'module', ...more })

const WORKSPACE = {
  'package.json': manifest('acme', {
    scripts: { build: 'turbo run build', test: 'turbo run test', dev: 'turbo run dev', prepare: 'husky' },
  }),
  'pnpm-workspace.yaml': 'packages:\n  - apps/*\n  - packages/*\n',
  'turbo.json': JSON.stringify({
    tasks: {
      build: { dependsOn: ['^build'], inputs: ['$TURBO_DEFAULT$', '.env*'], outputs: ['dist/**', 'lib/**'] },
      test: { dependsOn: ['^build'], cache: false },
      dev: { dependsOn: ['^build'], cache: false, persistent: true },
    },
  }),
  '.gitignore': 'node_modules\ndist\nlib\n.turbo\n.env\n.env*.local\n',
  '.husky/pre-commit': 'pnpm exec lint-staged\n',
  '.lintstagedrc.json': '{ "*.{js,ts}": "prettier --write" }\n',
  'packages/theme/package.json': manifest('@acme/theme', {
    exports: './lib/index.js',
    scripts: { build: 'tsc' },
  }),
  'packages/theme/tsconfig.json': JSON.stringify({
    compilerOptions: { module: 'nodenext', rootDir: 'src', outDir: 'lib', declaration: true },
    include: ['src'],
  }),
  'packages/theme/src/index.ts': "export { colors } from './tokens.js'\n",
  'packages/theme/src/tokens.ts': "export const colors = { brand: 'cobalt' }\n",
  'packages/db/package.json': manifest('@acme/db', {
    scripts: { migrate: 'dotenv -e ../../.env -- node migrate.js' },
  }),
  'packages/db/migrate.js': `import pg from 'pg'
    await new pg.Pool({ allowExitOnIdle: true }).query('create table if not exists orders (id serial)')`,
  'apps/api/package.json': manifest('api', {
    scripts: { dev: 'node --env-file=.env server.js', test: 'node --env-file=.env --test' },
  }),
  'apps/api/app.js': `import { Hono } from 'hono'
    import pg from 'pg'
    const { DATABASE_URL, MAIL_API_URL, MAIL_API_KEY } = process.env
    const db = new pg.Pool({ connectionString: DATABASE_URL, allowExitOnIdle: true })
    export default new Hono().post('/orders', async (c) => {
      await db.query('insert into orders default values')
      const mail = await fetch(MAIL_API_URL, { headers: { authorization: 'Bearer ' + MAIL_API_KEY } })
      return c.text(await mail.text())
    })`,
  'apps/api/server.js': `import { serve } from '@hono/node-server'
    import app from './app.js'
    serve({ fetch: app.fetch, hostname: '127.0.0.1', port: process.env.PORT })`,
  'apps/api/app.test.js': `import assert from 'node:assert'
    import test from 'node:test'
    import app from './app.js'
    test('an order is mailed', async () => assert.equal(await (await app.request('/orders', { method: 'POST' })).text(), 'sent'))`,
  'apps/web/src/main.ts': `import { colors } from '@acme/theme'
    document.title = import.meta.env.VITE_SHOP_NAME + colors.brand + import.meta.env.VITE_STRIPE_PUBLISHABLE_KEY`,
}

test('a pnpm monorepo with several dotenv files', async () => {
  const acme = machine('monorepo')
  const { secret, canaries } = acme
  const postgres = await during(startPostgres(secret('postgres')))
  const mail = await startMailApi(acme, secret('mail'))
  const port = await freePort()
  const dotenvFiles = {
    '.env': `COMPOSE_PROJECT_NAME=acme
PGHOST=127.0.0.1
PGPORT=${postgres.port}
PGDATABASE=shop
PGUSER=app
PGPASSWORD=${canaries.postgres}
DEPLOY_TOKEN=${secret('deploy')}
`,
    '.env.example': 'PGHOST=127.0.0.1\nPGPASSWORD=\n',
    'apps/api/.env': `PORT=${port}
DATABASE_URL=postgres://app:${canaries.postgres}@127.0.0.1:${postgres.port}/shop?sslmode=disable
MAIL_API_URL=https://${mail}/send
MAIL_API_KEY=${canaries.mail}
SESSION_SECRET=${secret('session')}
AWS_REGION=sa-east-1
AWS_SECRET_ACCESS_KEY=${secret('aws', 40)}
S3_BUCKET=acme-uploads-dev
`,
    'apps/api/.env.test': 'PORT=0\nSESSION_SECRET=test-secret\n',
    'apps/api/.env.production.local': `SESSION_SECRET=${secret('production')}\n`,
    'apps/web/.env.development': `VITE_API_URL=http://127.0.0.1:${port}\n`,
    'apps/web/.env.local': `VITE_SHOP_NAME=Azulejo
VITE_STRIPE_PUBLISHABLE_KEY=pk_test_51PqRsT2eZvKYlo2CaBcDeFgH
SENTRY_AUTH_TOKEN=${secret('sentry', 64)}
`,
  }
  const order = `curl -sf --retry 30 --retry-connrefused --retry-delay 1 -X POST 127.0.0.1:${port}/orders`

  await play(acme, [
    user(
      'npm install --global --prefix ~/tools pnpm && pnpm create vite apps/web --template vanilla-ts --no-interactive',
    ),
    save({ ...WORKSPACE, ...dotenvFiles }),
    user(`npm pkg set packageManager=pnpm@$(pnpm --version) && ${FIRST_COMMIT}`),
    user(`pnpm add -wD turbo typescript husky lint-staged prettier && pnpm -F web add '@acme/theme@workspace:*' &&
      pnpm -F api add hono @hono/node-server pg && pnpm -F @acme/db add pg dotenv-cli && pnpm run prepare &&
      pnpm build && git add -A && git commit -qm "Add the packages" && git push -q`),
    user(`cofre env lend MAIL_API_KEY --host ${mail}`),

    agent('git switch -c orders && pnpm install --frozen-lockfile'),
    agent('pnpm --filter api add zod'),
    agent('pnpm --filter @acme/db migrate', { fails: true, note: /PGPASSWORD[^]*use_credentials/ }),
    borrow('PGPASSWORD', 'DATABASE_URL'),
    agent('pnpm --filter @acme/db migrate'),
    agent('pnpm --filter api test'),
    agent('pnpm test'),
    edit('packages/theme/src/index.ts', 'export {', 'export const radius = 4\nexport {'),
    // The user's own build compiled a sealed name into `lib`.
    agent('pnpm build', { fails: true, forced: true, note: /lib\/tokens.js.*run the command again/ }),
    agent('pnpm build && grep -roh "Azulejo\\|pk_test_51PqRsT" apps/web/dist', {
      shows: /Azulejo\npk_test_51PqRsT/,
      note: /New since this call began: .*lib\/tokens.js/,
    }),
    user('pnpm -F api add ms && pnpm build --force && pnpm -F api test'),
    agent('pnpm build --force'),
    call('get_diagnostics', {}, { shows: /0 errors/ }),
    call('start_dev_server', { waitSeconds: 300 }),
    agent(order, { shows: /^sent$/ }),
    call('stop_dev_server'),
    agent('git stash && git switch main && git switch - && git stash pop'),
    agent('git add -A && git commit -m "Add a radius"'),
    push(),
    user(`pnpm install --frozen-lockfile && ${ALL_PUSHED}`),
  ])
})
