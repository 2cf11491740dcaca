import { join } from 'node:path'
import { expect, test } from 'vitest'
import { canary } from '../../../test/support/canary.ts'
import { freePort } from '../../../test/support/databases.ts'
import { toolsOf } from '../../../test/support/file-tools.ts'
import { startApi } from '../../../test/support/loans.ts'
import { commitAll, put } from '../../../test/support/sandbox.ts'
import { workspace } from '../../../test/support/workspace.ts'

test('a command that may have failed over a stand-in is told which values were stand-ins', async () => {
  const { call } = toolsOf(
    workspace({
      '.env': `PORT=3000\nAPI_TOKEN=${canary(1)}\n`,
      'api/.env': `MAIL_PASSWORD=${canary(2)}\n`,
      'config/database.yml': `password: ${canary(3)}\n`,
    }),
  )
  const run = async (script) => (await call('run_command', { command: `node -e '${script}'` })).text
  expect(await run('console.log("401 Unauthorized"); process.exit(1)')).toMatch(
    /stand-ins, not the real values: API_TOKEN, MAIL_PASSWORD \(api\/\.env\), the secrets in config\/database\.yml\. .*outside the sandbox/,
  )
  expect(await run('console.log("MAIL_PASSWORD is too weak"); process.exit(1)')).toContain(
    'values: MAIL_PASSWORD',
  )
  expect(await run('console.log("expected 2, got 3"); process.exit(1)')).toBe(
    'expected 2, got 3\n\nExit code 1',
  )
  const server = await call('start_dev_server', {
    command: `node -e 'throw new Error("API_TOKEN is invalid")'`,
  })
  expect(server.text).toContain('These were stand-ins, not the real values: API_TOKEN')
  expect(await run('console.log("password form: passed")')).toBe('password form: passed')
  const passing = ['GET /me 401 3 ms', 'PASS auth.test.js', '  ✓ a wrong password is unauthorized', 'got 404']
  expect(await run(`console.log(${JSON.stringify(passing.join('\n'))}); process.exit(1)`)).not.toContain(
    'stand-ins',
  )
})

test('a migration that fails without a word is told of the database login, and not of its copies', async () => {
  const dotenv = `API_TOKEN=${canary(1)}\nDATABASE_URL=postgres://app:${canary(2)}@localhost/shop\n`
  const { call } = toolsOf(workspace({ '.env': dotenv, 'dist/.env': dotenv, 'migrate.sh': 'exit 1' }))
  expect((await call('run_command', { command: 'sh migrate.sh' })).text).toContain(
    'values: DATABASE_URL, API_TOKEN. ',
  )
})

test("a commit's hook has the loans, and is told of stand-ins until then", async () => {
  const PAY_KEY = canary('pay')
  const api = await startApi(({ headers }, response) =>
    response.writeHead(headers['x-api-key'] === PAY_KEY ? 200 : 401).end(),
  )
  const space = commitAll(workspace({ '.gitignore': '.env\n', '.env': `PAY_KEY=${PAY_KEY}\n` }))
  const hook = `#!/bin/sh\n. ./.env\ncurl -sSf https://${api.host}/ -H "x-api-key: $PAY_KEY"\n`
  put(join(space.project, '.git/hooks/pre-commit'), hook, 0o755)
  Object.assign(space.env, { NODE_EXTRA_CA_CERTS: api.ca, SSL_CERT_FILE: api.ca })
  const { call, project } = toolsOf(space)
  const commit = () => call('run_command', { command: 'git commit --allow-empty -m More' })
  expect((await commit()).text).toMatch(/401[^]*real values: PAY_KEY/)
  await project.broker.lend({ name: 'PAY_KEY', host: api.host })
  expect(await commit()).toMatchObject({ failed: false, text: expect.stringContaining('More') })
})

test('a command waits for the dev server that a save of .env is restarting', async () => {
  const dotenv = `PORT=${await freePort()}\nAPI_TOKEN=${canary(1)}\n`
  const space = workspace({
    '.env': dotenv,
    'server.cjs':
      "require('http').createServer((_, response) => response.end(process.env.SHOP)).listen(process.env.PORT)",
  })
  const { call } = toolsOf(space)
  const { text } = await call('start_dev_server', { command: 'node --env-file=.env server.cjs' })
  space.write('.env', `${dotenv}SHOP=Azulejo\n`)
  expect((await call('run_command', { command: `curl -sS ${/http\S+/.exec(text)}` })).text).toBe('Azulejo')
})

test('a command that makes a sealed name is told so, once', async () => {
  const { call } = toolsOf(workspace({ 'src/keys.ts': '' }))
  const run = async (command) => (await call('run_command', { command })).text
  const make = `node -e 'for (const f of ["src/verifyToken.ts", "dist/token.js"]) fs.writeFileSync(f, "1")'`
  expect(await run(`mkdir dist && ${make}`)).toMatch(
    /^New since this call began: src\/verifyToken\.ts\. Such a name is sealed/,
  )
  expect(await run('touch src/other.ts')).toBe('(no output)')
})
