import { existsSync, mkdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import nextEnv from '@next/env'
import { describe, expect, test } from 'vitest'
import { canary, stripeKey } from '../../../test/support/canary.ts'
import { workspace } from '../../../test/support/workspace.ts'
import { readLines } from '../../ui/credentials/paste.ts'
import { loadedValues } from './dotenv/loaders.ts'

const NEXT = { 'package.json': '{"dependencies":{"next":"1"}}' }

async function open(files) {
  const space = workspace(files)
  const { secrets } = space.open().project
  const editor = await secrets.editor()
  const card = (askedBy, values, file) => ({
    askedBy,
    file,
    fields: Object.keys(values).map((id) => ({ id, label: id, type: 'password', required: false })),
  })
  return {
    ...space,
    secrets,
    editor,
    preview: (askedBy, values, more) => editor.preview(card(askedBy, values), { values, ...more }),
    save: (askedBy, values, { file, ...more } = {}) =>
      editor.saveCard(card(askedBy, values, file), { values, ...more }),
    async states(file) {
      await secrets.refresh()
      return Object.fromEntries(secrets.variables(file).map(({ name, state }) => [name, state]))
    },
  }
}

describe('secret or public', () => {
  const values = { PORT: '4000', CACHE_STORE: 'database', DEBUG: 'true', DB_PASS: 'sunflower', A: canary(1) }

  test.each([
    ['user', {}, ['PORT', 'CACHE_STORE', 'DEBUG']],
    ['user', { secret: ['PORT'], public: ['A'] }, ['CACHE_STORE', 'DEBUG', 'A']],
    ['agent', {}, ['DEBUG']],
    ['agent', { public: ['PORT'] }, ['PORT', 'DEBUG']],
  ])("the %s's card saves what its preview showed: %j", async (askedBy, choices, shown) => {
    const space = await open({ '.env': 'PORT=3000\n' })
    const { states } = space.preview(askedBy, values, choices)
    await space.save(askedBy, values, choices)
    expect(await space.states()).toEqual(states)
    expect(Object.keys(states).filter((name) => states[name] === 'public')).toEqual(shown)
  })

  test('a name marked secret stays so, and one marked public does not pass that on to a key', async () => {
    const space = await open({ '.env': 'A=one\nB=two\n' })
    await space.editor.mark('A', 'secret')
    await space.editor.mark('B', 'public')
    await space.editor.set('A', 'three', {})
    await space.editor.set('B', canary(1), {})
    expect(await space.states()).toEqual({ A: 'secret', B: 'secret' })
  })

  test('a mark belongs to its file', async () => {
    const space = await open({ '.env': `A=${canary(1)}\n`, 'web/.env': `A=${canary(2)}\nB=two\n` })
    await space.secrets.refresh()
    await space.editor.mark('A', 'public', 'web/.env')
    await space.editor.mark('B', 'secret', 'web/.env')
    expect([await space.states(), await space.states('web/.env')]).toEqual([
      { A: 'secret' },
      { A: 'public', B: 'secret' },
    ])
    expect(space.secrets.scrubber.scrub(`${canary(1)} ${canary(2)}`)).toBe(`[secret A] ${canary(2)}`)
  })

  test('the marks that the first release stored still hold', async () => {
    const space = await open({ '.env': `A=${canary(1)}\nPORT=3000\n`, 'web/.env': 'B=two\n' })
    const { dataDir } = space.open().project
    mkdirSync(dataDir, { recursive: true })
    writeFileSync(join(dataDir, 'env-marks.json'), '{"version":1,"names":{"A":"public","PORT":"secret"}}')
    await space.editor.mark('B', 'secret', 'web/.env')
    expect(await space.states()).toEqual({ A: 'public', PORT: 'secret' })
  })

  test("a saved password that is also the project's name leaves its source readable", async () => {
    const source = "import { db } from '@azulejo/prisma'"
    const space = await open({ 'src/app.ts': source })
    space.git('init', '-q')
    space.git('add', '-A')
    await space.save('user', { DB_PASSWORD: 'azulejo' })
    expect(await space.states()).toEqual({ DB_PASSWORD: 'secret' })
    expect(space.secrets.scrubber.scrub(source)).toBe(source)
  })
})

describe('a paste', () => {
  const lines =
    'HOST=localhost\nPORT=3000\nAPP_URL=http://${HOST}:${PORT}\nPASS=pa\\$sw0rd\nB="${HOST} b"\nlower=1\n'
  const asPasted = (text) => {
    const pasted = [...readLines(text).assignments]
    const pick = (key) => Object.fromEntries(pasted.map(([name, read]) => [name, read[key]]))
    return [pick('value'), { verbatim: pick('quote') }]
  }

  test('of dotenv lines loads in Next as the lines did', async () => {
    const space = await open(NEXT)
    await space.save('user', ...asPasted(lines))
    expect(space.read('.env')).toBe(lines)
    const loaded = { ...nextEnv.loadEnvConfig(space.project, true, console, true).parsedEnv }
    nextEnv.resetEnv()
    expect(loaded).toMatchObject({ APP_URL: 'http://localhost:3000', PASS: 'pa$sw0rd' })
    expect(Object.fromEntries(loadedValues(space.project))).toEqual(loaded)
  })

  test('whose $ would be dropped is a question', async () => {
    const space = await open(NEXT)
    await expect(space.save('user', ...asPasted('PASS=pa$sw0rd'))).rejects.toThrow(/variable that is not set/)
  })

  test.each([
    'POSTGRES_URL="postgres://u:p@db/shop"',
    'KEY=anything',
    `stripe_key=${stripeKey('sk', 'test')}`,
    `"${stripeKey('sk', 'test')}"`,
    "'postgres://u:p@db/shop'",
  ])('that is surely more than a value is a question: %s', async (KEY) => {
    const space = await open()
    await expect(space.save('agent', { KEY })).rejects.toMatchObject({ code: 'wrapped' })
    expect(existsSync(join(space.project, '.env'))).toBe(false)
    await space.save('agent', { KEY }, { acceptWarnings: true })
    expect(loadedValues(space.project).get('KEY')).toBe(KEY)
  })

  test('in quotes is still refused under a browser name', async () => {
    const space = await open()
    const values = { VITE_KEY: `"${stripeKey('sk', 'live')}"` }
    await expect(space.save('agent', values, { acceptWarnings: true })).rejects.toMatchObject({
      code: 'browser',
    })
  })
})

describe('removing a name', () => {
  test('takes all its lines and its mark, and the value stays hidden', async () => {
    const space = await open({ '.env': `# keep\nold_key=x\nB=2\nold_key=${canary(1)} # why\n` })
    await space.editor.remove('old_key')
    expect(space.read('.env')).toBe('# keep\nB=2\n')
    expect(space.secrets.scrubber.find(canary(1))).toHaveLength(1)
    await expect(space.editor.remove('B_2')).rejects.toThrow('.env has no such name')
    await space.editor.mark('B', 'secret')
    await space.editor.remove('B')
    await space.editor.set('B', 'stack', {})
    expect(await space.states()).toEqual({ B: 'public' })
  })
})

describe('another file', () => {
  test("is filled, kept out of git and escaped for its own package's loader", async () => {
    const space = await open({ 'apps/web/package.json': NEXT['package.json'] })
    space.git('init', '-q')
    const saved = await space.save('agent', { PASS: 'p$w' }, { file: './apps/web/.env.local' })
    expect(saved).toMatchObject({ file: 'apps/web/.env.local' })
    expect(space.read(saved.file)).toBe("PASS='p\\$w'\n")
    expect(statSync(join(space.project, saved.file)).mode & 0o777).toBe(0o600)
    expect(space.git('status', '--porcelain', '-uall')).not.toMatch(/\.env\.local/)
    expect(existsSync(join(space.project, '.env'))).toBe(false)
  })

  test.each([
    ['.env.example', /template/],
    ['web/.env.sample', /template/],
    ['../.env', /outside/],
    ['/tmp/.env', /outside/],
    ['out-link/.env', /outside/],
    ['web/.env.linked', /not a dotenv file/],
    ['web/config.txt', /not a dotenv file/],
    ['web/secret.txt', /not a dotenv file/],
    ['web/.env.json', /not a dotenv file/],
    ['missing/.env', /does not exist/],
    ['node_modules/.env', /generated or published/],
    ['public/.env', /generated or published/],
    ['.git/.env', /generated or published/],
  ])('is refused if it is %s', async (file, cause) => {
    const space = await open({ 'web/config.txt': '', 'public/a': '', 'node_modules/a': '' })
    symlinkSync(space.home, join(space.project, 'out-link'))
    symlinkSync('config.txt', join(space.project, 'web/.env.linked'))
    await expect(space.save('agent', { KEY: canary(1) }, { file })).rejects.toThrow(cause)
  })

  test('that is a link to .env is .env', async () => {
    const space = await open({ '.env': '', 'web/a': '' })
    symlinkSync('../.env', join(space.project, 'web/.env'))
    expect(space.editor.choose('web/.env')).toBe('.env')
  })
})

describe('a template', () => {
  test("gains a card's new names, and no value", async () => {
    const space = await open({ '.env.example': '# Shop\r\nA=your-key\r\n# B=\r\nPORT=1' })
    await space.save('user', { A: canary(1), B: canary(2), C: canary(3), D: '' })
    expect(space.read('.env.example')).toBe('# Shop\r\nA=your-key\r\n# B=\r\nPORT=1\r\nC=\r\nD=\r\n')
  })

  test('is made only when the user asks, and never written through a link', async () => {
    const space = await open({ 'notes.txt': '', 'web/.env': 'B=1\n' })
    await space.save('agent', { A: canary(1) })
    expect(existsSync(join(space.project, '.env.example'))).toBe(false)
    await space.editor.createTemplate()
    expect(space.read('.env.example')).toBe('A=\n')
    symlinkSync('../notes.txt', join(space.project, 'web/.env.example'))
    const { warnings } = await space.editor.createTemplate('web/.env')
    expect([space.read('notes.txt'), warnings[0].en]).toEqual([
      '',
      expect.stringMatching(/not a regular file/),
    ])
  })

  test('starts a file, without its placeholders, and never replaces one', async () => {
    const space = await open({ 'api/.env.example': '# Shop\nPORT=3000\nKEY=your-key-here\nSALT=\n' })
    await space.editor.start('api/.env')
    expect(space.read('api/.env')).toBe('# Shop\nPORT=3000\nKEY=\nSALT=\n')
    expect((await space.secrets.dotenvFiles())[1].template.unset).toEqual(['KEY', 'SALT'])
    await expect(space.editor.start('api/.env')).rejects.toThrow(/not empty/)
  })

  test('is met by any file that is loaded beside its own', async () => {
    const space = await open({
      '.env.example': 'A=\nB=\n',
      '.env.local': 'A=1\n',
      '.env.production': 'B=1\n',
    })
    const files = await space.secrets.dotenvFiles()
    expect(files.map(({ path, template }) => [path, template?.unset])).toEqual([
      ['.env', undefined],
      ['.env.local', ['B']],
      ['.env.production', undefined],
    ])
  })
})
