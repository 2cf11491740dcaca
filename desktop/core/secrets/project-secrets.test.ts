import { createPrivateKey, generateKeyPairSync } from 'node:crypto'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { describe, expect, test } from 'vitest'
import { buildFixture, leaked } from '../../../test/cases/fixture.mjs'
import { canary, stripeKey } from '../../../test/support/canary.ts'
import { allTextUnder, workspace } from '../../../test/support/workspace.ts'

async function refreshed(space, env) {
  const { secrets } = space.open(env).project
  await secrets.refresh()
  return secrets
}
const field = (id, required = true) => ({ id, label: id, type: 'password', required })
const commit = (space) => [space.git('add', '-A'), space.git('commit', '-qm', 'Change')]

describe('the scrubber learns', () => {
  test('every canary of the sample project, again from its cache, and stores none', async () => {
    const space = workspace()
    const { canaries, env } = buildFixture(space.root)
    const { ssh: _ssh, aws: _aws, ...inReach } = canaries
    const text = Object.values(inReach).join(' ; ')
    for (const secrets of [await refreshed(space, env), await refreshed(space, env)]) {
      expect(leaked(secrets.scrubber.scrub(text), inReach)).toEqual([])
      expect(secrets.warnings()[0].en).toMatch(/history holds secrets.*\.env\.staging/)
    }
    expect(leaked(allTextUnder(space.data), canaries)).toEqual([])
  })

  const value = canary('file')
  test.each([
    ['.env', `A=${value}\nA=later\n`, value],
    ['.env', '# DB_PASSWORD=old-winter-2019\n', 'old-winter-2019'],
    ['.env', Buffer.from(`\uFEFFA=${value}\r\n`, 'utf16le'), value],
    ['.env', `VITE_API_SECRET: ${value}`, value],
    ['.env', `HOOK=https://hooks.example.com/services/${value}`, value],
    ['.env', 'MASTER=Winter2019!', 'Winter2019!'],
    ['.env', 'SQL=Server=db;Password=winter-coat;Encrypt=true', 'winter-coat'],
    ['secrets.yaml', 'db:\n  password: winter-coat\n', 'winter-coat'],
    ['secrets/db.txt', 'winter-coat\n', 'winter-coat'],
    ['tokens.json', '{"a":{"password":"winter \\"coat\\""}}', 'winter "coat"'],
    ['src/apiKey.ts', `export default '${value}'`, value],
    ['src/secrets.ts', "export const password = 'Winter2019!'", 'Winter2019!'],
    ['config/api_token.txt', 'winter{coat}[7]\n', 'winter{coat}[7]'],
    ['secrets.yaml', 'password: winter coat rack\n', 'winter coat rack'],
    ['.netrc', 'machine example.com login me password wintercoat account shop\n', 'wintercoat'],
    ['src/apiKey.ts', `export const header = 'Bearer ${value}'`, value],
    ['src/apiKey.ts', `/* was ${value} */`, value],
    ['secret_settings.py', `SIGNING = """\n${value}\n"""`, value],
    ['set-token.sh', `export A=${value}`, value],
    ['.env.example', `API_KEY=${value}`, value],
    ['.npmrc', `//registry.example.com/:_authToken=${value}`, value],
    ['.envrc', 'export DB_PASSWORD=winter-coat', 'winter-coat'],
  ])('from %s: %#', async (path, text, secret) => {
    const { scrubber } = await refreshed(workspace({ [path]: text }))
    expect(scrubber.scrub(`<${secret}>`)).toMatch(/^<\[secret \w+\]>$/)
  })

  test('nothing ordinary from sealed source, templates or the environment', async () => {
    const source = `export const queryKeys = { userKey: 'user-profile', token: 'Authorization', password: 'Password is required' }
      const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789', name = 'useInfiniteQueryOptions'`
    const template =
      'DB_PASSWORD=changeme\nAPI_KEY=sk_test_your_key\nDATABASE_URL=postgres://user:password@localhost/db'
    const env = {
      PWD: `/tmp/${canary(1)}`,
      GITHUB_SHA: canary(2, 40, '0123456789abcdef'),
      COFRE_MODEL_KEY: 'ollama',
    }
    const { scrubber } = await refreshed(
      workspace({ 'src/queryKeys.ts': source, '.env.example': template }),
      env,
    )
    const text = [source, template, ...Object.values(env)].join('\n')
    expect(scrubber.scrub(text)).toBe(text)
  })

  test('no everyday word from settings, translations, manifests or prose', async () => {
    const space = workspace({
      '.env': `CACHE_KEY=version\nSORT_KEY=createdAt\nAUTH=enabled\nACCEPT=application/json\nENTRY=src/index.ts
APP_SLUG=aurora-shop\nDATE_FORMAT=YYYY-MM-DD\n# The password should be long\n`,
      'locales/keys.json': '{"confirmPassword":"Confirm","passwordError":"Invalid","private":"Private"}',
      'docs/api-keys.md': 'Password: minimum 8 characters\nprivate: boolean\ncredentials: same-origin\n',
      'k8s/secret.yaml': 'secretStoreRef: backend\n',
    })
    const { scrubber } = await refreshed(space, { DOCKER_CREDENTIAL_HELPER: 'desktop' })
    const text = `version createdAt enabled application/json src/index.ts aurora-shop YYYY-MM-DD should
      Confirm Invalid Private minimum boolean same-origin backend desktop`
    expect(scrubber.scrub(text)).toBe(text)
  })

  test('from a file that history renamed, a workflow and guarded source, but no pinned action', async () => {
    const pin = canary(4, 40, '0123456789abcdef')
    const space = workspace({
      '.env.old': `A=${canary(1)}\n`,
      '.github/workflows/ci.yml': `env:\n  DEPLOY: ${canary(2)}\nuses: actions/checkout@${pin}\n`,
      'src/keyboard.ts': `const licence = '${canary(3)}'`,
    })
    space.git('init', '-q')
    commit(space)
    space.git('mv', '.env.old', 'old.txt')
    commit(space)
    space.git('rm', '-q', 'old.txt')
    commit(space)
    const { scrubber } = await refreshed(space)
    expect([canary(1), canary(2), canary(3), pin].map((text) => scrubber.find(text).length)).toEqual([
      1, 1, 1, 0,
    ])
  })

  test('a short password that the user sets, but not the name of a database', async () => {
    const space = workspace()
    const editor = await space.open().project.secrets.editor()
    await editor.set('DB_PASSWORD', 'kiwi', {})
    await editor.set('DB_NAME', 'shop', {})
    expect((await refreshed(space)).scrubber.scrub('kiwi shop')).toBe('[secret DB_PASSWORD] shop')
  })

  test('values that change, are stashed, or are in a branch or a remote', async () => {
    const space = workspace({ '.env': `A=${canary(1)}\n`, 'README.md': '' })
    const secrets = await refreshed(space)
    space.write('.env', `A=${canary(2)}\n`)
    await secrets.refresh()
    space.git('init', '-q', '-b', 'main')
    commit(space)
    await secrets.refresh()
    for (const seed of [3, 4]) {
      space.write('.env', `A=${canary(seed)}\n`)
      space.git('stash', '-q')
    }
    space.git('switch', '-qc', 'topic/deep')
    space.write('deploy.key', canary(5))
    commit(space)
    space.git('switch', '-q', 'main')
    space.git('remote', 'add', 'origin', `https://me:${canary(6)}@example.com/shop.git`)
    await secrets.refresh()
    for (const seed of [1, 2, 3, 4, 5, 6])
      expect(secrets.scrubber.find(canary(seed)), `${seed}`).toHaveLength(1)
  })

  test('history from a repository inside the project', async () => {
    const space = workspace({ 'api/.env.old': `A=${canary(1)}\n` })
    for (const args of ['init -q', 'add -A', 'commit -qm Start', 'rm -q .env.old'])
      space.git('-C', 'api', ...args.split(' '))
    const secrets = await refreshed(space)
    expect(secrets.scrubber.scrub(canary(1))).toBe('[secret A]')
    expect(secrets.warnings()[0].en).toContain('api/.env.old')
  })

  test('history that a shallow clone fetches later, and nothing from an empty repository', async () => {
    const origin = workspace({ '.env.old': `A=${canary(1)}\n`, 'README.md': '' })
    origin.git('init', '-q')
    commit(origin)
    origin.git('rm', '-q', '.env.old')
    commit(origin)
    const clone = workspace()
    clone.git('init', '-q')
    const secrets = await refreshed(clone)
    expect(secrets.warnings()).toEqual([])
    for (const [depth, found] of [
      ['--depth=1', 0],
      ['--unshallow', 1],
    ]) {
      clone.git('fetch', '-q', depth, `file://${origin.project}`, 'HEAD:refs/heads/copy')
      await secrets.refresh()
      expect(secrets.scrubber.find(canary(1))).toHaveLength(found)
    }
  })

  test('history from a linked worktree and from a package of a monorepo', async () => {
    const space = workspace({ '.env.old': `A=${canary(1)}\n`, 'apps/web/README.md': '' })
    space.git('init', '-q')
    commit(space)
    space.git('rm', '-q', '.env.old')
    commit(space)
    space.git('worktree', 'add', '-q', '--detach', '../cópia de trabalho')
    for (const folder of ['apps/web', '../cópia de trabalho']) {
      const { secrets } = space.open().cofre.project(join(space.project, folder))
      await secrets.refresh()
      expect(secrets.scrubber.scrub(canary(1))).toBe('[secret A]')
    }
  })
})

test.each([false, true])('the user is warned while .gitignore has lost .env (git: %s)', async (hasGit) => {
  const space = workspace({ '.env': `A=${canary(1)}\n`, '.gitignore': '.env\n' })
  if (hasGit) space.git('init', '-q')
  const secrets = await refreshed(space)
  space.write('.gitignore', 'dist\n*.local\n')
  await secrets.refresh()
  expect(secrets.warnings()[0].en).toMatch(/does not ignore \.env/)
  space.write('.gitignore', 'dist\n.env*\n')
  await secrets.refresh()
  expect(secrets.warnings()).toEqual([])
})

describe('a stand-in', () => {
  const standIn = (secrets) => secrets.standIn({ path: '.env', kind: 'dotenv' })

  test('keeps names, shapes and public values, and is stable whatever the secrets are', async () => {
    const envWith = (seed) => {
      const pem = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({
        type: 'pkcs8',
        format: 'pem',
      })
      return [
        `# was ${canary(seed)}`,
        'PORT=4310\nDEBUG=true\nNODE_ENV=development\nVITE_SHOP=Azulejo\nAPI_URL=https://api.example.com/v1',
        `STRIPE_SECRET_KEY=${stripeKey('sk', 'test', seed)}\nVITE_OOPS=${stripeKey('sk', 'live', seed)}`,
        `DATABASE_URL=postgres://shop:${canary(`db${seed}`)}@localhost:5432/shop?ssl=true`,
        `AES=${canary(seed, 64, '0123456789abcdef')}\nPIN=${seed}${seed}${seed}${seed}`,
        `SIGNER="${pem}"\nACCOUNT='${JSON.stringify({ private_key: pem })}'`,
      ].join('\n')
    }
    const space = workspace({ '.env': envWith(1) })
    const secrets = await refreshed(space)
    const [text, real] = [standIn(secrets), parseEnv(space.read('.env'))]
    const fake = parseEnv(text)
    const unchanged = Object.keys(real).filter((name) => fake[name] === real[name])
    expect(unchanged.sort()).toEqual(['API_URL', 'DEBUG', 'NODE_ENV', 'PORT', 'VITE_SHOP'])
    expect(fake.STRIPE_SECRET_KEY).toMatch(/^sk_test_[A-Za-z0-9]{24}$/)
    expect(fake.DATABASE_URL).toMatch(/^postgres:\/\/shop:\w{24}@localhost:5432\/shop\?ssl=true$/)
    expect(fake.AES).toMatch(/^[0-9a-f]{64}$/)
    for (const pem of [fake.SIGNER, JSON.parse(fake.ACCOUNT).private_key]) {
      expect(createPrivateKey(pem).asymmetricKeyType).toBe('ec')
    }
    expect(text).not.toContain('#')
    expect(secrets.scrubber.scrub(text)).toBe(text)
    space.write('.env', envWith(2))
    expect(standIn(await refreshed(space))).toBe(text)
  })

  test('keeps the settings that a fake would break, unless they may be secret', async () => {
    const settings = `JWT_ALGORITHM=HS256\nTOKEN_EXPIRES_IN=7 days\nTZ=America/Sao_Paulo\nDB_HOST=db\nUPLOAD_DIR=uploads
CORS_ORIGIN=*\nOPENAI_MODEL=gpt-4o-mini\nLOG_FORMAT=combined\nAPI_PREFIX=/api/v1\n`
    const doubtful = `A_HOST=${canary(1)}\nB_HOST=me:winter@db\nPASSWORD_PREFIX=winter\nOTHER=winter\n`
    const fake = standIn(await refreshed(workspace({ '.env': settings + doubtful })))
    expect(parseEnv(fake)).toMatchObject(parseEnv(settings))
    expect(fake).not.toMatch(new RegExp(`winter|${canary(1)}`))
  })

  test('keeps the quotes and exports that decide what other loaders and shells read', async () => {
    const settings = [
      'MAIL_FROM_NAME="${APP_NAME}"',
      'ASSET_URL=${APP_URL}/assets',
      "PATTERN='${NOT_EXPANDED}'",
      `TITLE="Ana's shop"`,
      'export STAGE=dev',
    ]
    const url = `export DB="postgres://shop:${canary(1)}@\${DB_HOST}/shop"`
    const lines = standIn(await refreshed(workspace({ '.env': [...settings, url].join('\n') }))).split('\n')
    expect(lines).toEqual([
      ...settings,
      expect.stringMatching(/^export DB="postgres:\/\/shop:STANDIN\w+@\$\{DB_HOST\}\/shop"$/),
      '',
    ])
  })

  test('is not needed for public values and prose, but is for a secret in a comment', async () => {
    expect(standIn(await refreshed(workspace({ '.env': '# Shared settings\nPORT=1\n' })))).toBeUndefined()
    expect(standIn(await refreshed(workspace({ '.env': `PORT=1 # ${canary(1)}\n` })))).toBe('PORT=1\n')
  })

  test('hides a public name that repeats a secret, and a key pasted without quotes', async () => {
    const pasted = `KEY=-----BEGIN X-----\n${canary(2, 64)}\n${canary(3, 30)}==\n-----END X-----\n`
    const secrets = await refreshed(
      workspace({ '.env': `TOKEN=${canary(1)}\nVITE_COPY=${canary(1)}\n${pasted}` }),
    )
    const canaries = { copy: canary(1), line: canary(2, 64), last: canary(3, 30) }
    expect(leaked(standIn(secrets), canaries)).toEqual([])
    expect(await secrets.names()).toEqual(['TOKEN', 'VITE_COPY', 'KEY'])
  })

  test('keeps the settings of .npmrc and the commands of .envrc', async () => {
    const secrets = await refreshed(
      workspace({
        '.npmrc': `registry=https://npm.example.com/\n//npm.example.com/:_authToken=${canary(1)}\n`,
        '.envrc': 'use node\nexport PATH=$PWD/bin:$PATH\nexport DB_PASSWORD=abc\n',
        'app/.npmrc': 'save-exact=true\n',
      }),
    )
    const of = (path) => secrets.standIn({ path, kind: 'credentials' })
    expect(of('.npmrc')).toMatch(
      /^registry=https:\/\/npm.example.com\/\n\/\/npm.example.com\/:_authToken=STANDIN\w+\n$/,
    )
    expect(of('.envrc')).toMatch(
      /^use node\nexport PATH=\$PWD\/bin:\$PATH\nexport DB_PASSWORD=(?!abc)\w{3}\n$/,
    )
    expect(of('app/.npmrc')).toBeUndefined()
  })

  test('hides a form value under any name, across restarts, until the user marks it public', async () => {
    const space = workspace()
    const values = { VITE_TITLE: 'Azulejo', GCP_PROJECT_ID: 'https://example.com/room' }
    await space.open().project.secrets.saveCard(
      Object.keys(values).map((id) => field(id)),
      { values },
    )
    const secrets = await refreshed(space)
    expect(standIn(secrets)).not.toMatch(/Azulejo|example/)
    expect(secrets.scrubber.scrub('Azulejo')).toBe('[secret VITE_TITLE]')
    await (await secrets.editor()).mark('VITE_TITLE', 'public')
    await secrets.refresh()
    expect(standIn(secrets)).toContain('VITE_TITLE=Azulejo')
    expect(secrets.scrubber.scrub('Azulejo')).toBe('Azulejo')
    expect(allTextUnder(space.data)).not.toContain('Azulejo')
  })
})

describe('a card', () => {
  const [sk, pk] = [stripeKey('sk', 'test'), stripeKey('pk', 'test')]
  const fields = [
    field('STRIPE_SECRET_KEY'),
    field('STRIPE_PUBLISHABLE_KEY', false),
    field('VITE_PAY', false),
  ]

  test('trims, skips what is optional and keeps what is set', async () => {
    const space = workspace({ '.env': `STRIPE_SECRET_KEY=${sk}\n` })
    const saved = await (
      await refreshed(space)
    ).saveCard(fields, { values: { STRIPE_PUBLISHABLE_KEY: `\u200B ${pk}\r\n` } })
    expect(saved.outcomes.map(({ status }) => status)).toEqual(['kept', 'written', 'skipped'])
    expect(space.read('.env')).toBe(`STRIPE_SECRET_KEY=${sk}\nSTRIPE_PUBLISHABLE_KEY=${pk}\n`)
  })

  test.each([
    ['swapped', { STRIPE_SECRET_KEY: pk, STRIPE_PUBLISHABLE_KEY: sk }],
    ['mixed-modes', { STRIPE_SECRET_KEY: sk, STRIPE_PUBLISHABLE_KEY: stripeKey('pk', 'live') }],
    ['mixed-modes', { STRIPE_SECRET_KEY: stripeKey('sk', 'live') }],
    ['browser', { STRIPE_SECRET_KEY: sk, VITE_PAY: sk }],
    ['missing', { STRIPE_SECRET_KEY: '  ' }],
    ['invalid', { STRIPE_SECRET_KEY: sk, NODE_OPTIONS: '--inspect' }],
  ])('refuses what is %s, and saves none of it', async (code, values) => {
    const space = workspace({ '.env': `STRIPE_PUBLISHABLE_KEY=${pk}\n` })
    const secrets = await refreshed(space)
    const error = await secrets.saveCard(fields, { values }).catch((thrown) => thrown)
    expect(error.code).toBe(code)
    expect(leaked(JSON.stringify(error.text), { sk, pk })).toEqual([])
    expect(space.read('.env')).toBe(`STRIPE_PUBLISHABLE_KEY=${pk}\n`)
    const [accepted] = await Promise.allSettled([secrets.saveCard(fields, { values, acceptWarnings: true })])
    expect(accepted.status).toBe(code === 'mixed-modes' ? 'fulfilled' : 'rejected')
  })
})
