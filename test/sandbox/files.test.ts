import { existsSync, mkdtempSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { MovedAside } from '../../desktop/core/files/moved-aside.ts'
import { canary, openSandbox, put } from '../support/sandbox.ts'
import { workspace } from '../support/workspace.ts'

const SECRET = canary()
const DOTENV = `PORT=3000\nAPI_SECRET=${SECRET}\n`

test('a secret file that appears between two commands is covered by the second', async () => {
  const space = workspace({ 'node_modules/a/index.js': '' })
  const { run } = openSandbox(space)
  expect((await run('true')).hidden).toEqual([])
  const paths = ['new/deep/.env', 'node_modules/a/.env', 'dist/.env', 'dist/server.pem', 'secrets/db.txt']
  for (const path of paths) space.write(path, DOTENV)
  const { output, hidden } = await run(`cat ${paths.join(' ')}`)
  expect(hidden).toEqual(paths.toSorted())
  expect(output.match(/PORT=3000/g)).toHaveLength(3)
  expect(output).not.toContain(SECRET)
})

test('odd names are covered', async () => {
  const names = ['pasta é/.env', '-rf/--key', 'a\nb/my\ntoken', '[x]*/"key" \\.txt']
  const space = workspace(Object.fromEntries(names.map((name) => [name, DOTENV])))
  const { output, hidden } = await openSandbox(space).run('grep -r = .')
  expect(hidden).toEqual(names.toSorted())
  expect(output.match(/Permission denied/g)).toHaveLength(3)
  expect(output).not.toContain(SECRET)
})

test('a sealed name that is not UTF-8 refuses commands', async () => {
  const space = workspace()
  writeFileSync(Buffer.from(`${space.project}/key-\xe9`, 'latin1'), SECRET)
  await expect(openSandbox(space).run('cat key*')).rejects.toThrow('not valid UTF-8')
})

test('a linked .env gets a stand-in, inside the project or out, and the link is kept', async () => {
  const space = workspace({ 'values.txt': DOTENV, 'private/db.txt': SECRET })
  put(join(space.root, 'shared.env'), DOTENV)
  symlinkSync('../shared.env', join(space.project, '.env'))
  symlinkSync('values.txt', join(space.project, '.env.local'))
  symlinkSync('private', join(space.project, 'secrets'))
  const { sh, run } = openSandbox(space)
  const output = await sh('cat .env .env.local values.txt ../shared.env private/* secrets/*')
  expect(output.match(/PORT=3000/g)).toHaveLength(4)
  expect(output).not.toContain(SECRET)
  expect((await run('rm .env.local secrets')).output.match(/busy/g)).toHaveLength(2)
  expect(readlinkSync(join(space.project, '.env.local'))).toBe('values.txt')
  expect(await sh('cat values.txt private/*')).not.toContain(SECRET)
})

test('.npmrc keeps its settings and loses its token', async () => {
  const space = workspace({ '.npmrc': `fund=false\n//npm.example.com/:_authToken=${SECRET}\n` })
  const output = await openSandbox(space).sh('cat .npmrc; echo x >> .npmrc')
  expect(output).toMatch(/fund=false\n.*_authToken=.+\n.*Read-only/)
  expect(output).not.toContain(SECRET)
})

test('sealed source is closed to a look, read-only to work, and open to git', async () => {
  const space = workspace({ 'src/queryKeys.ts': 'cart\n', '.env.example': 'NAME=shop\n' })
  const { sh, run } = openSandbox(space)
  const read = 'cat src/queryKeys.ts .env.example'
  expect(await sh(read, 'look')).not.toMatch(/cart|shop/)
  expect(await sh(read, 'check')).toBe('cart\nNAME=shop\n')
  expect((await run('echo x > src/queryKeys.ts')).notes).toEqual([
    expect.stringContaining('Sealed: src/queryKeys.ts'),
  ])
  expect(space.read('src/queryKeys.ts')).toBe('cart\n')
  await sh('echo x > src/queryKeys.ts', 'git')
  expect(space.read('src/queryKeys.ts')).toBe('x\n')
})

test('a write beside the project fails, and the model is told why', async () => {
  const { exitCode, notes } = await openSandbox(workspace({ a: '' })).run('cp a ../b')
  expect(exitCode).toBe(1)
  expect(notes).toEqual([expect.stringContaining('only in the project')])
})

test('in a project right in /tmp, such a write is said to be private', async () => {
  const folder = mkdtempSync('/tmp/cofre-test-')
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const { notes } = await openSandbox(workspace(), { folder }).run('touch a; cp a ../b')
  expect(notes).toEqual([expect.stringMatching(/^\/tmp\/b .* the user does not see it/)])
})

test('a look writes nothing that lasts', async () => {
  const space = workspace()
  const { sh } = openSandbox(space)
  await sh('touch a /tmp/a ~/a; mkdir -p ~/.cache/a', 'look')
  expect(await sh('ls -d a /tmp/a ~/a ~/.cache/a 2>/dev/null')).toBe('')
})

test("a new dotenv file is set aside at the user's word, and can be restored", async () => {
  const space = workspace()
  const { runWatched, project } = openSandbox(space, { ask: async () => true })
  expect(await runWatched('mkdir api; echo PORT=1 > api/.env.local')).toEqual({
    exitCode: 0,
    output: '',
    hidden: [],
    notes: [expect.stringContaining('api/.env.local')],
  })
  expect(existsSync(join(space.project, 'api/.env.local'))).toBe(false)
  const moved = new MovedAside(project.host, project)
  const [{ id }] = moved.list()
  space.write('api/.env.local', 'PORT=2\n')
  expect(() => moved.restore(id)).toThrow('Something else')
  rmSync(join(space.project, 'api'), { recursive: true })
  moved.restore(id)
  expect(space.read('api/.env.local')).toBe('PORT=1\n')
  expect(moved.list()).toEqual([])
})

test.for(['echo A=1 > a.md', 'echo A=1 > a.md; truncate -s 1M a.md', 'touch a.md'])(
  'so is a file that is renamed to one after `%s`',
  async (change) => {
    const space = workspace()
    const { run, runWatched } = openSandbox(space, { ask: async ({ asksAuthor }) => !asksAuthor })
    await run('seq 999 > a.md')
    await space.aged('a.md')
    const { notes } = await runWatched(`${change}; mv a.md .env.planted`)
    expect(notes.at(-1)).toContain('.env.planted appeared while the command ran and was moved aside')
    expect(existsSync(join(space.project, '.env.planted'))).toBe(false)
  },
)

test("a build's copy of a stand-in and a package's own .env do not block the next build", async () => {
  const space = workspace({ '.env': DOTENV })
  const { runWatched, sh } = openSandbox(space)
  const build = `rm -rf .next node_modules && mkdir -p .next/standalone node_modules/a && cp .env .next/standalone/ &&
    echo DB_PASSWORD=h8f3kq0z7w1x > node_modules/a/.env`
  for (const _ of [1, 2]) expect(await runWatched(build)).toMatchObject({ exitCode: 0, notes: [] })
  space.write('.next/standalone/.env', DOTENV)
  expect(await sh('cat .next/standalone/.env')).not.toContain(SECRET)
})

test('a data folder inside the project is hidden and stays put', async () => {
  const space = workspace()
  const data = join(space.project, 'tools/cofre')
  put(join(data, 'note'), SECRET)
  const output = await openSandbox(space, { env: { COFRE_HOME: data } }).sh(
    'grep -r . tools; mv tools t; ls -A tools/cofre',
  )
  expect(output).toMatch(/^mv: .*busy\n$/)
})

test('thousands of sealed files are covered by their folders, and refused past the limit', async () => {
  const space = workspace()
  for (let n = 0; n < 2100; n++) space.write(`certs/${n}.pem`, SECRET)
  const { run } = openSandbox(space)
  const { output, hidden } = await run('cat certs/7.pem; rmdir certs')
  expect(hidden).toHaveLength(2100)
  expect(output).toMatch(/No such file.*\n.*busy/)
  space.write('certs/README.md', '')
  await expect(run('true')).rejects.toThrow('the limit is 2000')
})

test('the home folder is refused as a project', async () => {
  const space = workspace()
  await expect(openSandbox(space, { folder: space.home }).run('true')).rejects.toThrow(
    'Open the folder of one project',
  )
})
