import { test } from 'vitest'
import { freePort, startPostgres } from '../support/databases.ts'
import { ALL_PUSHED, during, FIRST_COMMIT, machine, startMailApi } from './machine.ts'
import { play } from './play.ts'
import { agent, borrow, call, edit, push, save, user, write } from './steps.ts'

const GENERATE =
  'npx --yes create-next-app . --ts --app --src-dir --empty --no-tailwind --no-linter --use-npm --skip-install --disable-git --yes'

const APP = {
  'next.config.ts': "export default { output: 'standalone' }\n",
  'drizzle.config.ts': `import { defineConfig } from 'drizzle-kit'
    export default defineConfig({
      dialect: 'postgresql', schema: './src/db/schema.ts', dbCredentials: { url: process.env.DATABASE_URL! },
    })`,
  'src/env.ts': `import * as z from 'zod'
    export const env = z.object({
      DATABASE_URL: z.url(),
      DATABASE_POOL_MAX: z.coerce.number().int(),
      AUTH_SECRET: z.base64().length(44),
      AUTH_TRUST_HOST: z.stringbool(),
      STRIPE_SECRET_KEY: z.string().startsWith('sk_test_'),
      STRIPE_WEBHOOK_SECRET: z.string().startsWith('whsec_'),
      STRIPE_PRICE_ID: z.literal('price_1PqRsT2eZvKYlo2CaBcDeFgH'),
      MAIL_API_URL: z.url(),
      MAIL_API_KEY: z.string(),
      MAIL_FROM: z.literal('Azulejo <shop@example.com>'),
    }).parse(process.env)`,
  'src/db/schema.ts': `import { pgTable, serial, text } from 'drizzle-orm/pg-core'
    export const products = pgTable('products', { id: serial().primaryKey(), name: text().notNull() })`,
  'src/db/index.ts': `import { drizzle } from 'drizzle-orm/postgres-js'
    import { env } from '../env'
    export const db = drizzle({ connection: { url: env.DATABASE_URL, max: env.DATABASE_POOL_MAX } })`,
  'src/lib/queryKeys.ts': "export const queryKeys = { products: 'products' }\n",
  'src/app/page.tsx': `import { db } from '../db'
    import { products } from '../db/schema'
    import { queryKeys } from '../lib/queryKeys'
    export default async function Home() {
      const rows = await db.select().from(products)
      return <h1 id={queryKeys.products}>{[process.env.NEXT_PUBLIC_SHOP_NAME, ...rows.map(({ name }) => name)].join(': ')}</h1>
    }`,
  'src/app/api/mail/route.ts': `import { env } from '../../../env'
    export async function POST() {
      const reply = await fetch(env.MAIL_API_URL, { method: 'POST', headers: { authorization: 'Bearer ' + env.MAIL_API_KEY } })
      return new Response(await reply.text())
    }`,
  'vitest.config.mts': `import { loadEnv } from 'vite'
    export default { test: { env: loadEnv('development', '.', '') } }`,
  '.lintstagedrc.json': '{ "*.{ts,tsx,json}": "prettier --write" }\n',
}

const TEST = `import { expect, test } from 'vitest'
import { db } from '.'
import { products } from './schema'
test('a product has a price', async () => {
  expect(await db.insert(products).values({ name: 'Tile', price: 4 }).returning()).toMatchObject([{ price: 4 }])
})
`

test('Next with Drizzle on Postgres', async () => {
  const shop = machine('next')
  const { secret, canaries } = shop
  const postgres = await during(startPostgres(secret('postgres')))
  const mail = await startMailApi(shop, secret('mail'))
  const port = await freePort()
  const dotenv = `# Database
DATABASE_URL="postgresql://app:${canaries.postgres}@localhost:${postgres.port}/shop"
DATABASE_POOL_MAX=5

NEXT_PUBLIC_SHOP_NAME=Azulejo
NEXT_PUBLIC_APP_URL=http://localhost:${port}
NEXT_TELEMETRY_DISABLED=1
MAIL_API_URL=https://${mail}/send
MAIL_FROM="Azulejo <shop@example.com>"
`
  const local = `AUTH_SECRET="${secret('auth', 42)}A=" # Added by npx auth
AUTH_URL=$NEXT_PUBLIC_APP_URL/api/auth
AUTH_TRUST_HOST=true
AUTH_GITHUB_ID=Ov23liAbCdEf12345678
AUTH_GITHUB_SECRET=${secret('github', 40, '0123456789abcdef')}

STRIPE_SECRET_KEY=sk_${'test'}_${secret('stripe', 99)}
STRIPE_WEBHOOK_SECRET=whsec_${secret('webhook')}
STRIPE_PRICE_ID=price_1PqRsT2eZvKYlo2CaBcDeFgH
NEXT_PUBLIC_STRIPE_PUBLISHABLE_KEY=pk_test_51Hn7WxLk3MdQe8RtYu2VbNc
MAIL_API_KEY=${canaries.mail}
`
  const production = `DATABASE_URL=postgresql://app:${secret('production')}@127.0.0.1:1/shop\n`
  const visit = `curl -sf localhost:${port} | grep -o '<h1.*</h1>' && curl -sf -X POST localhost:${port}/api/mail`
  const page = { shows: /Azulejo: Tile[^]*sent/ }

  await play(shop, [
    user(GENERATE),
    save({ ...APP, '.env': dotenv, '.env.local': local, '.env.staging': production }),
    user(FIRST_COMMIT),
    user(
      'npm install drizzle-orm postgres zod && npm install -D drizzle-kit vitest husky lint-staged prettier @types/node@24',
    ),
    user(`npx husky init && echo 'npx lint-staged' > .husky/pre-commit &&
      npm pkg set scripts.test='vitest run' scripts.dev='next dev -H localhost -p ${port}' scripts.db:generate='drizzle-kit generate' scripts.db:migrate='drizzle-kit migrate' &&
      npm run db:generate && npm run db:migrate && git add -A && git commit -qm "Add products" && git push -q`),
    // A standalone build holds a copy of the real `.env`.
    user('npm run build'),
    user(`cofre env lend MAIL_API_KEY --host ${mail}`),

    agent('git switch -c prices && npm install currency.js'),
    edit('src/db/schema.ts', 'name: text().notNull()', 'name: text().notNull(), price: integer()'),
    edit('src/db/schema.ts', 'import { pgTable', 'import { integer, pgTable'),
    agent('npm run db:generate'),
    agent('npm run db:migrate', { fails: true, note: /DATABASE_URL[^]*use_credentials/ }),
    borrow('DATABASE_URL'),
    agent('npm run db:migrate'),
    agent('psql "$DATABASE_URL" -c "\\d products"', { shows: /price/ }),
    write('src/db/products.test.ts', TEST),
    agent('npm test'),
    agent('npm run build', { fails: true, forced: true, note: /standalone\/.env.*run the command again/ }),
    agent('npm run build'),
    // Whatever either build left there must hold no real value.
    agent('grep -rhoa "postgresql://app:[^ ]*" .next | sort -u | head'),
    call('get_diagnostics', {}, { shows: /0 errors/ }),
    call('start_dev_server', { waitSeconds: 300 }),
    agent(visit, page),
    user(visit, page),
    call('stop_dev_server'),
    agent('git add -A && git commit -m "Give products a price"'),
    push(),
    user(`npm run db:migrate && npm test && ${ALL_PUSHED}`),
  ])
})
