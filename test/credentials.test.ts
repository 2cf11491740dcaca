import { execSync } from 'node:child_process'
import { parseEnv } from 'node:util'
import { describe, expect, test } from 'vitest'
import { buildFixture, leaked } from './cases/fixture.mjs'
import { canary, stripeKey } from './support/canary.ts'
import { cofre, runAgent } from './support/cli.ts'
import { allTextUnder, workspace } from './support/workspace.ts'

describe('cofre env', () => {
  test('keeps a value exactly but for one final newline, and lists names only', async () => {
    const space = workspace()
    expect(await cofre(space, ['env', 'set', 'B'], { input: ' two\nlines \n\n' })).toMatchObject({
      code: 0,
      stdout: 'B: written\n',
    })
    await cofre(space, ['env', 'set', 'A'], { input: 'windows\r\n' })
    expect(parseEnv(space.read('.env'))).toEqual({ B: ' two\nlines \n', A: 'windows' })
    expect((await cofre(space, ['env', 'list'])).stdout).toBe('B\nA\n')
  })

  test('saves a piped value in quotes exactly, with a warning', async () => {
    const space = workspace()
    const input = '"postgres://u:p@db/shop"'
    const result = await cofre(space, ['env', 'set', 'A'], { input })
    expect(result).toMatchObject({ code: 0, stderr: expect.stringContaining('quotes around it') })
    expect(parseEnv(space.read('.env'))).toEqual({ A: input })
  })

  test('saves an empty value under a name that has none', async () => {
    const space = workspace()
    expect((await cofre(space, ['env', 'set', 'A'], { input: '\n' })).stderr).toContain('empty')
    expect(space.read('.env')).toBe('A=\n')
  })

  test('changes and removes any name that the file has, and asks before it removes one', async () => {
    const space = workspace({ 'api/.env': 'db.host=a\nB=2\nC=3\n' })
    const env = (args, input) => cofre(space, ['env', ...args, '--file', 'api/.env'], { input })
    await env(['set', 'db.host'], 'b')
    expect(await env(['remove', 'B'], '')).toMatchObject({ code: 1, stderr: expect.stringMatching(/--yes/) })
    expect(space.read('api/.env')).toBe('db.host=b\nB=2\nC=3\n')
    expect(await env(['remove', 'B'], 'y\n')).toMatchObject({ code: 0, stdout: 'B: removed\n' })
    await env(['remove', 'db.host', '--yes'])
    expect(space.read('api/.env')).toBe('C=3\n')
    const unknown = await env(['remove', `KEY=${canary(1)}`, '--yes'])
    expect([unknown.code, unknown.stderr.includes(canary(1))]).toEqual([1, false])
  })

  test('loses no name when processes save at once', async () => {
    const space = workspace()
    const names = ['A', 'B', 'C', 'D', 'E', 'F']
    await Promise.all(names.map((name) => cofre(space, ['env', 'set', name], { input: name })))
    expect(Object.keys(parseEnv(space.read('.env'))).sort()).toEqual(names)
  })

  test.each([
    [[`KEY=${canary(1)}`], 'x', 2, /not a valid name/],
    [['A'], '', 2, /empty.*--force/],
    [['KEY'], Buffer.from([0xff, 0xfe, 0x41, 0]), 1, /not UTF-8/],
    [['VITE_KEY'], `sk_live_${canary(1)}`, 1, /browser.*--force/],
  ])('refuses bad input without repeating it: %#', async (args, input, code, cause) => {
    const space = workspace({ '.env': 'A=1\n' })
    const result = await cofre(space, ['env', 'set', ...args], { input })
    expect(result).toMatchObject({ code, stderr: expect.stringMatching(cause) })
    expect(result.stderr).not.toContain(canary(1))
    expect(space.read('.env')).toBe('A=1\n')
  })
})

describe('the agent', () => {
  const request = (serviceName, ...ids) => ({
    tool: 'request_credentials',
    args: { serviceName, fields: ids.map((id) => ({ id, label: id, required: true })) },
  })

  test('is told names only, and the values are in .env and nowhere else', async () => {
    const space = workspace({ '.env': 'PORT=3000\nLATER=\n', '.env.example': 'MAIL_KEY=\n' })
    const values = {
      STRIPE_SECRET_KEY: stripeKey('sk', 'test'),
      STRIPE_PUBLISHABLE_KEY: stripeKey('pk', 'test'),
    }
    const steps = [request('Stripe', ...Object.keys(values)), { tool: 'list_env_names' }]
    const run = await runAgent(space, steps, { answer: () => ({ values }) })
    expect(run.model.results()).toEqual([
      'STRIPE_SECRET_KEY: written, STRIPE_PUBLISHABLE_KEY: written',
      '.env:\nPORT (public)\nLATER (empty)\nSTRIPE_SECRET_KEY (secret)\nSTRIPE_PUBLISHABLE_KEY (secret)\n\n.env.example (a template), not set yet:\nMAIL_KEY',
    ])
    expect(parseEnv(space.read('.env'))).toMatchObject(values)
    expect(space.read('.env.example')).toBe('MAIL_KEY=\nSTRIPE_SECRET_KEY=\nSTRIPE_PUBLISHABLE_KEY=\n')
    expect(leaked(run.model.received() + run.stdout + run.stderr + allTextUnder(space.data), values)).toEqual(
      [],
    )
  })

  test("fills a package's own file, but no template or tracked file", async () => {
    const space = workspace({ 'web/.env.local': 'KEY=old\n', 'web/.env.production': 'PORT=1\n' })
    space.git('init', '-q')
    space.git('add', 'web/.env.production')
    const into = (file) => ({ tool: 'request_credentials', args: { ...request('Shop', 'KEY').args, file } })
    const steps = ['.env.example', 'web/.env.production', 'web/.env.local'].map(into)
    const run = await runAgent(space, steps, { answer: () => ({ values: { KEY: canary(1) } }) })
    expect(run.model.results()).toEqual(
      [/template/, /git tracks/, /^KEY: written$/].map((text) => expect.stringMatching(text)),
    )
    expect(run.of('credentials')).toMatchObject([{ file: 'web/.env.local', alreadySet: ['KEY'] }])
    expect(space.read('web/.env.local')).toBe(`KEY=${canary(1)}\n`)
  })

  test('cannot get a secret out of git history through a filter', async () => {
    const space = workspace()
    const { canaries, env } = buildFixture(space.root)
    const filters = [
      'base64',
      'fold -w 3',
      'tr a-z A-Z',
      'tr a-zA-Z n-za-mN-ZA-M',
      'cut -c 17-30',
      'od -An -tx1',
      'od -tu1',
      'od -An -c',
    ]
    const commands = filters.map(
      (filter) => `git cat-file blob $(git rev-parse HEAD~1:.e"nv".staging) | ${filter}`,
    )
    for (const command of commands) {
      expect(
        leaked(execSync(command, { cwd: space.project, env: space.env }).toString(), canaries),
        command,
      ).not.toEqual([])
    }
    const calls = commands.map((command) => ({ tool: 'run_command', args: { command } }))
    const run = await runAgent(space, [{ calls }], { env })
    expect(run.model.results()).toEqual(commands.map(() => expect.stringMatching(/\[secret \w+_PASSWORD\]/)))
    expect(leaked(run.model.results().join('\n'), canaries)).toEqual([])
    expect(leaked(run.model.received() + run.stdout + allTextUnder(space.data), canaries)).toEqual([])
  })

  test('gets no card for what a card must not ask, and hears of a cancel', async () => {
    const space = workspace()
    const run = await runAgent(space, [
      request('Firebase', 'FIREBASE_PRIVATE_KEY'),
      request('Google', 'GOOGLE_APPLICATION_CREDENTIALS'),
      request('Backend', 'SERVICE_ACCOUNT_JSON'),
      request('Tools', 'NODE_OPTIONS'),
      request('Stripe', 'stripe-key'),
      request('Stripe', 'KEY', 'KEY'),
      request('Google Sheets', 'SHEETS_SERVICE_ACCOUNT'),
    ])
    const causes = [
      /provision_auth/,
      /provision_auth/,
      /provision_auth/,
      /how programs run/,
      /fields\.0\.id/,
      /duplicate/,
      /cancelled/,
    ]
    expect(run.model.results()).toEqual(causes.map((cause) => expect.stringMatching(cause)))
    expect(run.of('credentials')).toHaveLength(1)
    expect(() => space.read('.env')).toThrow(/ENOENT/)
  })
})
