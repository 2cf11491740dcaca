import { randomUUID } from 'node:crypto'
import { existsSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { canary, stripeKey } from '../support/canary.ts'
import { dotenv, openBroker } from '../support/loans.ts'
import { openSession } from '../support/session.ts'
import { allTextUnder, workspace } from '../support/workspace.ts'

const STRIPE_KEY = stripeKey('sk', 'test')
const DB_PASSWORD = canary('database')
const urlAt = (host) => `postgres://app:${DB_PASSWORD}@${host}/shop`

test('with nothing lent a command gets nothing, and nothing is stored', async () => {
  const { borrow, project } = openBroker({ STRIPE_KEY })
  expect(await borrow()).toEqual({ values: {} })
  expect(['loans.json', 'broker'].filter((name) => existsSync(join(project.dataDir, name)))).toEqual([])
})

test("a session's loan reaches only that session and the dev server, and ends with Cofre", async () => {
  const { broker, borrow, sessionId, space, project } = openBroker({ STRIPE_KEY })
  await broker.lend({ name: 'STRIPE_KEY', sessionId })
  const { values } = await borrow()
  expect(values.STRIPE_KEY).toMatch(/^sk_test_STANDIN/)
  expect(project.secrets.standIn({ path: '.env', kind: 'dotenv' })).not.toContain(values.STRIPE_KEY)
  expect((await borrow({ sessionId: undefined })).values).toEqual(values)
  expect(await borrow({ sessionId: randomUUID() })).toEqual({ values: {} })
  expect(allTextUnder(space.data)).not.toContain(STRIPE_KEY)

  const other = space.open().project.broker
  expect([(await other.list()).length, await other.list(sessionId)]).toEqual([1, []])
  broker.close()
  expect(await other.list()).toEqual([])
})

test('a loan lapses while its value leads to another host, or has become live', async () => {
  const { broker, lend, space } = openBroker({ STRIPE_KEY, DATABASE_URL: urlAt('localhost') })
  await lend('STRIPE_KEY')
  await lend('DATABASE_URL')
  space.write(
    '.env',
    dotenv({ STRIPE_KEY: stripeKey('sk', 'test', 'rotated'), DATABASE_URL: urlAt('db.test') }),
  )
  expect((await broker.list()).map(({ name }) => name)).toEqual(['STRIPE_KEY'])
  space.write('.env', dotenv({ STRIPE_KEY: stripeKey('sk', 'live') }))
  expect(await broker.list()).toEqual([])
})

test("each file for development lends its own value, and a deployment's none", async () => {
  const files = {
    '.env.test': dotenv({ DATABASE_URL: urlAt('localhost:5433') }),
    '.env.production': dotenv({ DATABASE_URL: urlAt('db.test') }),
  }
  const { lend, borrow } = openBroker({ DATABASE_URL: urlAt('localhost') }, { files })
  expect((await lend('DATABASE_URL')).map(({ file, host }) => `${file} ${host}`)).toEqual([
    '.env localhost:5432',
    '.env.test localhost:5433',
  ])
  const { standIns, env } = await borrow({ command: 'npm test' })
  expect(Object.keys(standIns)).toEqual(['.env', '.env.test'])
  expect(env).not.toHaveProperty('DATABASE_URL')
})

test('another file, a later form and a template name no host for a secret', async () => {
  const files = { '.env.local': 'DB_HOST=other.test\nURL=postgres://app:${DB_PASSWORD}@other.test/shop\n' }
  const { lend, broker, space } = openBroker({ DB_PASSWORD }, { files })
  await expect(lend('DB_PASSWORD')).rejects.toThrow('knows no host')
  await expect(lend('URL')).rejects.toThrow('needs no loan')

  space.write('.env', dotenv({ DB_PASSWORD }) + files['.env.local'])
  expect(await lend('URL')).toMatchObject([{ host: 'other.test:5432', remote: true }])
  broker.noteAsked('.env', ['DB_HOST', 'URL'])
  expect(await broker.list()).toEqual([])
  await expect(lend('DB_PASSWORD')).rejects.toThrow("DB_HOST came from the agent's form")
  expect(await lend('DB_PASSWORD', 'db.test:3306')).toMatchObject([{ host: 'db.test:3306' }])

  broker.revoke('DB_PASSWORD')
  broker.noteAsked('.env', ['DB_HOST', 'DB_PASSWORD'])
  expect(await lend('DB_PASSWORD')).toMatchObject([{ host: 'other.test:5432' }])
  space.write('.env.example', 'DB_HOST=other.test\nDB_PASSWORD=\n')
  await expect(lend('DB_PASSWORD')).rejects.toThrow('or from a template')
})

test('a package whose dotenv file is a link gets the loan of the file that it leads to', async () => {
  const { lend, sh, space, borrow } = openBroker({ STRIPE_KEY }, { files: { 'web/index.js': '' } })
  symlinkSync('../.env', join(space.project, 'web/.env'))
  expect(await lend('STRIPE_KEY')).toMatchObject([{ file: '.env' }])
  expect(await sh('cat web/.env')).toBe(dotenv((await borrow()).values))
})

test('a secret that a URL refers to stays out of its stand-in', async () => {
  const { lend, borrow } = openBroker({
    STRIPE_KEY,
    URL: `${urlAt('localhost')}?application_name=\${STRIPE_KEY}`,
  })
  await lend('URL')
  expect(JSON.stringify(await borrow({ command: '$URL' }))).not.toMatch(
    new RegExp(`${STRIPE_KEY}|${DB_PASSWORD}`),
  )
})

test("a card lends what it saves, and a later card's host gets no password, with every prompt approved", async () => {
  const card = (...ids) => ({
    tool: 'request_credentials',
    args: { serviceName: 'Shop', fields: ids.map((id) => ({ id, label: id })) },
  })
  const { session, say, of, answerWith, model } = await openSession(
    [
      card('STRIPE_KEY'),
      card('DB_HOST'),
      { tool: 'use_credentials', args: { names: ['DB_PASSWORD'] } },
      { tool: 'list_env_names' },
    ],
    { files: { '.env': dotenv({ DB_PASSWORD }) } },
  )
  answerWith(() => ({ allow: true }))
  const answers = [{ values: { STRIPE_KEY }, lend: true }, { values: { DB_HOST: 'other.test' } }]
  session.transcript.appended.on(
    ({ type, id }) => type === 'credentials' && session.prompts.submitCard(id, answers.shift()),
  )
  await say()
  expect(model.results()).toEqual([
    'STRIPE_KEY: written',
    'DB_HOST: written',
    expect.stringContaining("Nothing was lent. DB_HOST came from the agent's form"),
    expect.stringContaining('DB_PASSWORD (secret)\nSTRIPE_KEY (secret, lent to api.stripe.com)'),
  ])
  expect(of('approval')).toEqual([])
})

test('a key that becomes live while the prompt is open is not lent', async () => {
  const space = workspace({ '.env': dotenv({ STRIPE_KEY }) })
  const ask = { tool: 'use_credentials', args: { names: ['STRIPE_KEY'] } }
  const { project, say, of, answerWith } = await openSession([ask], { space })
  answerWith(() => {
    space.write('.env', dotenv({ STRIPE_KEY: stripeKey('sk', 'live') }))
    return { allow: true }
  })
  await say()
  expect(of('approval')).toMatchObject([{ verdict: 'forced' }])
  expect(await project.broker.list()).toEqual([])
})
