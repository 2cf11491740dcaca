import { expect, test } from 'vitest'
import { canary } from '../../../test/support/canary.ts'
import { toolsOf } from '../../../test/support/file-tools.ts'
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
