import { generateKeyPairSync } from 'node:crypto'
import { linkSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { leaked } from '../../../../test/cases/fixture.mjs'
import { canary } from '../../../../test/support/canary.ts'
import { toolsOf } from '../../../../test/support/file-tools.ts'
import { readCases, workspace } from '../../../../test/support/workspace.ts'
import { FileIndex } from '../../files/file-index.ts'
import { ContentInspector } from './inspector.ts'
import { secretsInSettings } from './settings.ts'

const value = canary('settings')
const database = `production:\n  host: db\n  password: ${value}\n`
const pem = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({
  type: 'pkcs8',
  format: 'pem',
})
const commit = (space) => [
  space.git('init', '-q'),
  space.git('add', '-A'),
  space.git('commit', '-qm', 'Start'),
]
const listed = async (files) =>
  (await files.current()).map((file) => `${file.path} ${file.class} ${file.kind}`)

test.for(readCases('more-secret-files.jsonl'))('$path is $class, and keeps its secret', async (row) => {
  const text = row.text.replace('@', value)
  const { call, project } = toolsOf(workspace({ [row.path]: text }))
  const read = await call('read_file', { path: row.path })
  const found = await call('search_files', { pattern: '.' })
  const [file] = await project.files.current()
  expect([file?.path, file?.class]).toEqual([row.path, row.class])
  expect(project.secrets.scrubber.find(value)).toHaveLength(1)
  const standIn = file.kind === 'data' ? '' : project.secrets.standIn(file)
  expect(leaked([read.text, found.text, standIn].join('\n'), { value })).toEqual([])
  if (row.class === 'sealed') return expect(read.verdict).toBe('deny')
  expect(read.text).toMatch(/\[secret \w+\]/)
  expect(found.text).toContain(row.path)
  // Only the value differs, so the file still parses.
  const [start, end] = text.replace(/^\uFEFF/, '').split(value)
  expect([standIn.length, standIn.slice(0, 5), standIn.at(-1)]).toEqual([
    start.length + value.length + end.length,
    start.slice(0, 5),
    end.at(-1),
  ])
})

test('ordinary files stay ordinary', async () => {
  const hex = canary(1, 40, '0123456789abcdef')
  const space = workspace({
    'package-lock.json': `{"node_modules/jsonwebtoken": {"integrity": "sha512-${canary(1, 86)}=="}}`,
    'package.json': `{"private": true, "author": "Ana", "dependencies": {"auth": "github:ana/auth#${hex}"}}`,
    'locales/pl.json':
      '{"password": "Wprowadź hasło", "resetPassword": "Zresetuj", "token": "Przechowywanie"}',
    'config/database.yml': 'password: <%= ENV["DB_PASSWORD"] %>\ntest:\n  password: postgres\n',
    'docker-compose.yml': 'environment:\n  PASSWORD: ${DB_PASSWORD}\n  URL: postgres://shop:shop@db/shop\n',
    'config/auth.py':
      'PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2SHA1PasswordHasher"]\ntoken = makeV2Jwt4XyzQ(user)\n',
    'config/firebase.js': `export default { apiKey: 'AIza${canary(1, 35)}', authDomain: 'shop.firebaseapp.com' }`,
    'App.config': '<assemblyIdentity name="System" publicKeyToken="b77a5c561934e089" />',
    'ci.yml': `cache_key: ${hex}\nkey: deps-v1-linux-node24\ncommit: ${hex}\n`,
    'src/login.test.ts': `const password = '${value}'`,
    'src/pem.ts': "text.replace('-----BEGIN PRIVATE KEY-----', '').replace('-----END PRIVATE KEY-----', '')",
    'src/frame.js': `start('-----BEGIN PRIVATE KEY-----'); check('${hex}${hex.slice(16)}'); end('-----END PRIVATE KEY-----')`,
    'README.md':
      '-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC...\n-----END PRIVATE KEY-----\n',
    'admin.sample.json': '{"type": "service_account", "private_key": "paste-your-private-key-here"}',
    'config/base.py': "SECRET_KEY = env('DJANGO_SECRET_KEY')\nAPI_TOKEN = os.getenv('API_TOKEN') or 'dev'\n",
    'openapi.yml': 'password:\n  type: string\ntoken:\n  $ref: "#/components/schemas/OAuth2TokenV2"\n',
    'locales/de.json':
      '{"password": "Passwortbestaetigung", "pin": "Sicherheitscode", "secret": "clientSecret"}',
    'main.tf':
      'password = random_password.db2.result\nkms_key_id = aws_kms_key.s3.arn\ntoken = var.k8s_token\n',
    'start.sh': 'docker run -u 1000:1000 app\nmysql -uroot -p"$MYSQL_ROOT_PASSWORD"\n',
    'public/manifest.json': `{"js/reset-password.js": "${hex}", "icons/api-key-outline.svg": "${hex}"}`,
    '.bundle/config': `BUNDLE_BUILD__PG: "--with-pg=/opt/${hex}"\nBUNDLE_GEM__TEST: "rspec"\n`,
    Makefile: 'DB_PASSWORD ?= postgres\nAPI_TOKEN := $(shell cat $(HOME)/t)\n',
    'k8s/sample.yaml': `kind: Secret\ndata:\n  user: ${btoa('postgres')}\n  db: ${btoa('change-me')}\n---\nkind: ConfigMap\ndata:\n  commit: ${hex}\n`,
    'deploy.ps1': '$password = $DbPw_01xZ\n$pwd = "Nierozpoznane"\n',
    'dist/config.json': `{"password": "${value}"}`,
    'large.yml': database + '#'.repeat(600_000),
  })
  expect(await listed(space.open().project.files)).toEqual([])
})

describe('a build file', () => {
  const hash = canary(3, 40, '0123456789abcdef')

  test.for([
    ['Dockerfile', `ENV GPG_KEY ${hash.toUpperCase()}`],
    ['Dockerfile', `RUN apt-key adv --recv-key ${hash.slice(0, 16)}`],
    ['Dockerfile', `ARG KEY_FINGERPRINT=${hash}\nARG SECRETS_CLI_COMMIT=${hash}`],
    ['Dockerfile', `FROM ghcr.io/acme/auth:${hash}`],
    ['app.yaml', `annotations:\n  checksum/secret: ${hash}`],
    ['values.yaml', 'existingSecret: db-creds-7h2k9m4t5b'],
    ['Makefile', 'auth: proto/v1/authV1pb'],
  ])('%s has no secret in %j', ([path, text]) => {
    expect(secretsInSettings(path, text)).toEqual([])
  })

  test.for([
    ['Dockerfile', 'ENV GPG_KEY ', value],
    ['Dockerfile', 'ENV GPG_KEY_PASSPHRASE ', hash],
    ['app.yaml', 'shop/password: ', hash],
    ['app.yaml', 'image: acme/shop\ntoken:', hash],
    ['values.yaml', 'existingSecret: ', value],
    ['Makefile', 'deploy:\n\tcurl -H "X-Api-Key: ', value],
  ])('%s has one after %j', ([path, lead, secret]) => {
    expect(secretsInSettings(path, lead + secret).map((found) => found.value)).toEqual([secret])
  })

  test.for(['Makefile', 'justfile', 'rules.mk'])('%s keeps its rules beside a secret', (path) => {
    const text = `API_TOKEN := ${value}\nseed: migrate\nreset-password: build\n`
    expect(secretsInSettings(path, text).map((found) => found.value)).toEqual([value])
  })
})

test('a token in the address of an MCP server is a secret', () => {
  const text = `{"mcpServers": {"shop": {"url": "https://mcp.example.com/s/${value}/mcp"}}}`
  expect(secretsInSettings('.mcp.json', text).map((found) => found.value)).toEqual([value])
  expect(secretsInSettings('links.json', text.replace('mcpServers', 'pages'))).toEqual([])
})

describe('a Kubernetes Secret', () => {
  const url = btoa(`postgres://shop:${value}@db/shop`)
  const raw = Buffer.from(canary(2, 64, '0123456789abcdef'), 'hex').toString('base64')
  const words = btoa('winter-coat')
  const data = { db: url, 'cookie.bin': raw, pass: words, region: btoa('us-east-1') }
  const lines = Object.entries(data).map(([key, item]) => `  ${key}: ${item}\n`)

  test.for([
    ['app.yaml', `kind: Service\n---\ndata:\n${lines.join('')}kind: Secret\n`],
    ['crlf.yaml', `kind: Secret\ndata:\n${lines.join('\n')}`.replaceAll('\n', '\r\n')],
    ['app.json', JSON.stringify({ items: [{ kind: 'Secret', data }] }, null, 2)],
  ])('in %s is covered, and its values are known decoded too', async ([path, text]) => {
    const { files, secrets } = workspace({ [path]: text }).open().project
    await secrets.refresh()
    const [file] = await files.current()
    const standIn = secrets.standIn(file)
    expect(Object.values(data).filter((item) => standIn.includes(item))).toEqual([data.region])
    expect(standIn).toHaveLength(text.length)
    expect(secrets.scrubber.scrub(`${value} winter-coat`)).toBe('[secret DB] [secret PASS]')
  })
})

test.for(['', '+/', '!@#$%^&*'])('under 1 in 100 short random passwords with "%s" is missed', (signs) => {
  const alphabet = `abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789${signs}`
  const passwords = Array.from({ length: 2000 }, (_, seed) => canary(seed, 12, alphabet))
  const missed = passwords.filter(
    (password) => !secretsInSettings('db.yml', `password: "${password}"`).length,
  )
  expect(missed.length).toBeLessThan(20)
})

test('a private key is found in any one of many source files, in UTF-16 too', async () => {
  const modules = Array.from({ length: 3100 }, (_, n) => [`src/m${n}.ts`, 'export {}\n'])
  const source = `export default \`${pem}\``
  const wide = Buffer.from(`\uFEFF${source}`, 'utf16le')
  // The first files are read, and the others are first searched for hints.
  const places = ['a', 'src/m15 sign in', 'src/z/deep']
  const keys = Object.fromEntries(
    places.flatMap((place) => [
      [`${place}.ts`, source],
      [`${place}2.ts`, wide],
      [`${place}3.ts`, wide.subarray(2)],
    ]),
  )
  const space = workspace({ ...Object.fromEntries(modules), ...keys })
  expect(await listed(space.open().project.files)).toEqual(
    Object.keys(keys).map((path) => `${path} sealed data`),
  )
})

describe('git', () => {
  test('a committed secret is learned and warned of, and the file gets no cover', async () => {
    const space = workspace({
      'config/database.yml': database,
      'test/fixtures/user.json': `{"token": "${canary(2)}"}`,
    })
    commit(space)
    const { files, secrets } = space.open().project
    expect(await secrets.secretFiles()).toContainEqual({ path: 'config/database.yml', treatment: 'tracked' })
    expect(await listed(files)).toEqual([])
    expect(secrets.scrubber.scrub(`${value} ${canary(2)}`)).toBe('[secret PASSWORD] [secret TOKEN]')
    expect(secrets.warnings().map(({ en }) => en)).toEqual([
      expect.stringMatching(/in config\/database\.yml\. /),
    ])
  })

  test('a tracked file is covered until git has the secret itself', async () => {
    const space = workspace({ 'config/database.yml': 'password:\n' })
    commit(space)
    space.write('config/database.yml', database)
    const { files } = space.open().project
    expect(await listed(files)).toEqual(['config/database.yml open credentials'])
    space.git('commit', '-qam', 'Add the password')
    expect(await listed(files)).toEqual([])
  })

  test('a committed key is sealed, and builds can still read the code that holds one', async () => {
    const space = workspace({ 'server.txt': pem, 'src/sign.test.js': `const key = \`${pem}\`` })
    commit(space)
    expect(await listed(space.open().project.files)).toEqual([
      'server.txt sealed data',
      'src/sign.test.js sealed source',
    ])
  })
})

test.for([true, false])(
  'the index follows a file, and reads it once for each change (watches: %s)',
  async (watch) => {
    const space = workspace({ 'app.yml': 'port: 1\n', 'src/a.ts': '' })
    const inspector = new ContentInspector({})
    const inspect = vi.spyOn(inspector, 'inspect')
    const files = new FileIndex({ home: space.data }, { root: space.project }, { watch, inspector })
    onTestFinished(() => files.close())
    const at = (path) => join(space.project, path)
    expect([await listed(files), await listed(files)]).toEqual([[], []])
    expect(inspect).toHaveBeenCalledTimes(2)
    space.write('app.yml', database)
    expect(await listed(files)).toEqual(['app.yml open credentials'])
    space.write('new/deep/notes', pem)
    linkSync(at('app.yml'), at('copy.txt'))
    expect(await listed(files)).toEqual([
      'app.yml open credentials',
      'copy.txt open credentials',
      'new/deep/notes sealed data',
    ])
    renameSync(at('new'), at('old'))
    rmSync(at('copy.txt'))
    space.write('app.yml', 'port: 22\n')
    expect(await listed(files)).toEqual(['old/deep/notes sealed data'])
    expect(inspect.mock.calls.filter(([path]) => path === 'src/a.ts')).toHaveLength(1)
  },
)

test('the file tools edit around a secret, and cannot take it out from under its cover', async () => {
  const space = workspace({ 'config/database.yml': database, '.gitignore': 'config/database.yml\n' })
  const { call } = toolsOf(space)
  const edit = (oldText, newText) => call('edit_file', { path: 'config/database.yml', oldText, newText })
  expect((await edit('host: db', 'host: db2')).failed).toBeUndefined()
  for (const refused of [
    await edit('password:', 'note:'),
    await edit('host', `#${'-'.repeat(600_000)}\n  host`),
    await call('move_file', { from: 'config/database.yml', to: 'notes.txt' }),
    await call('move_file', { from: 'config', to: 'dist' }),
    await call('write_file', { path: '.gitignore', content: 'dist\n' }),
  ]) {
    expect(refused.text).toMatch(/^Refused/)
  }
  expect(space.read('config/database.yml')).toBe(database.replace('db', 'db2'))
})

test('the model is told when a file that it writes will be covered', async () => {
  const { call } = toolsOf(workspace())
  const { text } = await call('create_file', { path: 'config.yml', content: database })
  expect(text).toMatch(
    /^Created config\.yml\. New since this call began: config\.yml\. .*git will not add it/,
  )
})

test.for([
  ['Signer.java', (line) => `text.append("${line}\\n");`],
  ['mail.txt', (line) => `> ${line}`],
  ['change.patch', (line) => `-${line}`],
])('a private key is sealed in %s, whatever stands between its lines', async ([path, spell]) => {
  const space = workspace({ [path]: pem.trim().split('\n').map(spell).join('\n') })
  expect(await listed(space.open().project.files)).toEqual([`${path} sealed data`])
})

test.for([
  ['a private key', pem],
  ['a service account', JSON.stringify({ type: 'service_account', private_key: pem }, null, 2)],
])('%s in base64 is a secret under any name', async ([, file]) => {
  const encoded = btoa(file)
  const { call, project } = toolsOf(workspace({ 'app.json': JSON.stringify({ signer: encoded }) }))
  expect((await call('read_file', { path: 'app.json' })).text).toMatch(/"signer":"\[secret \w+\]"/)
  const [listed] = await project.files.current()
  const standIn = project.secrets.standIn(listed)
  expect(standIn).toMatch(/^{"signer":"STANDIN/)
  expect(leaked(standIn, { key: encoded.slice(90, 130) })).toEqual([])
})
