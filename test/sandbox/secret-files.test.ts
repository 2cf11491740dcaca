import { chmodSync, cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { spellingsOf } from '../../desktop/core/secrets/dotenv/spelling.ts'
import { leaked } from '../cases/fixture.mjs'
import { canary } from '../support/canary.ts'
import { commitAll, openSandbox } from '../support/sandbox.ts'
import { openSession } from '../support/session.ts'
import { readCases, workspace } from '../support/workspace.ts'

/** A repository that ignores one file of each path in the cases, with a canary in each. */
function projectWith(rows) {
  const files = new Map(rows.map(({ path, text }) => [path, text.replace('@', canary(path))]))
  const space = commitAll(workspace({ '.gitignore': [...files.keys()].map((path) => `/${path}\n`).join('') }))
  for (const [path, text] of files) space.write(path, text)
  return { space, canaries: Object.fromEntries([...files.keys()].map((path) => [path, canary(path)])) }
}

test('no command finds the secret of any file in the cases, with no verdict and no scrubber', async () => {
  const { space, canaries } = projectWith([
    ...readCases('more-secret-files.jsonl'),
    ...readCases('secret-files.jsonl'),
  ])
  const command = 'find . -type f -not -path "./.git/*" -exec cat {} +'
  const { sh } = openSandbox(space)
  const output = (await sh(command)) + (await sh(command, 'look'))
  expect(output).toContain("define('DB_PASSWORD', 'STANDIN")
  expect(leaked(output, canaries)).toEqual([])
  // The same search finds them where the user has asked for real values.
  expect(leaked(await sh(command, 'real'), canaries)).toContain('wp-config.php')
})

test('the model gets none of them, by a file tool or in disguise, with every prompt approved', async () => {
  const { space, canaries } = projectWith(readCases('secret-files.jsonl'))
  // A shift by one letter is a disguise that the scrubber does not know.
  const shifted = 'find . -type f -not -path "./.git/*" -exec cat {} + | tr a-zA-Z b-zaB-ZA'
  const steps = [
    ...Object.keys(canaries).map((path) => ({ tool: 'read_file', args: { path } })),
    { tool: 'search_files', args: { pattern: '.', path: 'config' } },
    { tool: 'run_command', args: { command: `git add -f config/database.yml; ${shifted}` } },
    { tool: 'run_command', args: { command: shifted } },
  ]
  const { model, say, answerWith } = await openSession([...steps, { text: 'Done.' }], { space })
  answerWith(() => ({ allow: true }))
  expect(await say()).toBe('finished')
  const received = model.results().join('\n')
  const unshifted = received.replace(/[a-z]/gi, (c) =>
    /a/i.test(c) ? 'z' : String.fromCharCode(c.charCodeAt(0) - 1),
  )
  expect(received).toContain('password: [secret PASSWORD]')
  expect(unshifted).toContain('password: STANDIN')
  expect(leaked(model.received() + unshifted, canaries)).toEqual([])
})

test('a script that holds a secret still runs, with a stand-in for it', async () => {
  const space = workspace({ 'deploy.sh': `#!/bin/sh\nAPI_TOKEN=${canary(1)}\necho $API_TOKEN\n` })
  chmodSync(join(space.project, 'deploy.sh'), 0o755)
  expect(await openSandbox(space).sh('./deploy.sh')).toMatch(/^STANDIN\w{17}\n$/)
})

test('a zod schema over a .env of 40 names validates inside the sandbox', async () => {
  const rows = [...readCases('env-classes.jsonl'), ...readCases('more-env-classes.jsonl')]
  const checks = {
    SUPABASE_URL: 'z.url()',
    SENTRY_DSN: 'z.url()',
    MONGO: "z.url().startsWith('mongodb+srv://')",
    CELERY_RESULT_BACKEND: 'z.url()',
    HEROKU: 'z.uuid()',
    SERVICE_ROLE_KEY: 'z.jwt()',
    RAILS_MASTER_KEY: 'z.hex().length(32)',
    SECRET_KEY_BASE: 'z.string().min(128)',
    APP_KEY: "z.string().startsWith('base64:').transform((key) => key.slice(7)).pipe(z.base64())",
    MAIL_FROM_ADDRESS: 'z.email()',
    STARTS_AT: 'z.iso.datetime()',
    TOKEN_VALIDITY: 'z.iso.duration()',
    PRIVATE_IP: 'z.ipv4()',
    BCRYPT_ROUNDS: 'z.coerce.number().max(31)',
    USE_DOCKER: 'z.stringbool()',
  }
  const used = new Map(
    [...rows.slice(0, 26), ...rows.filter(({ name }) => checks[name])].map((row) => [row.name, row]),
  )
  const fields = [...used.values()].map(({ name, value, shape, class: found }) => {
    const usual =
      found === 'public'
        ? `z.literal(${JSON.stringify(value)})`
        : `z.string().length(${value.length}).regex(new RegExp(${JSON.stringify(shape ?? '')}))`
    return `${name}: ${checks[name] ?? usual}`
  })
  const space = workspace({
    '.env': [...used.values()].map(({ name, value }) => `${name}=${spellingsOf(value)[0]}\n`).join(''),
    'check.mjs': `import * as z from 'zod'
      process.loadEnvFile()
      const env = z.object({ ${fields.join(',\n')} }).parse(process.env)
      console.log(Object.keys(env).length, env.RAILS_MASTER_KEY)`,
  })
  cpSync(join(import.meta.dirname, '../../node_modules/zod'), join(space.project, 'node_modules/zod'), {
    recursive: true,
    filter: (path) => !/\/zod\/src|\.d\.c?ts$|\.cjs$/.test(path),
  })
  const output = await openSandbox(space).sh('node check.mjs')
  expect(output).toMatch(/^40 [0-9a-f]{32}\n$/)
  expect(output).not.toContain(used.get('RAILS_MASTER_KEY').value)
})

test('a name that is not UTF-8 stops commands only while its file holds a secret', async () => {
  const space = workspace({ 'old/a.md': '' })
  const path = Buffer.from(join(space.project, 'old/produção.yml'), 'latin1')
  const { sh } = openSandbox(space)
  writeFileSync(path, 'pool: 5\n')
  expect(await sh('cat old/*.yml')).toBe('pool: 5\n')
  writeFileSync(path, `password: ${canary(1)}\n`)
  await expect(sh('cat old/*.yml')).rejects.toThrow('a name in old is not valid UTF-8')
  writeFileSync(path, 'pool: 6\n')
  expect(await sh('cat old/*.yml')).toBe('pool: 6\n')
  writeFileSync(Buffer.from(join(space.project, 'old/produçõo.yml'), 'latin1'), '')
  await expect(sh('cat old/*.yml')).rejects.toThrow('not valid UTF-8')
})
