import {
  appendFileSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join, relative } from 'node:path'
import { array, assert, asyncProperty, constantFrom, tuple } from 'fast-check'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { workspace } from '../../../test/support/workspace.ts'
import { FileIndex } from './file-index.ts'

function open(files = {}, options = {}) {
  const space = workspace(files)
  const index = new FileIndex({ home: space.data }, { root: space.project }, options)
  onTestFinished(() => index.close())
  const paths = async () => (await index.complete()).files.map(({ path }) => path)
  return { ...space, index, paths, at: (path) => join(space.project, path) }
}

describe.for([true, false])('with watches: %s', (watch) => {
  test('any run of changes leaves it equal to a plain walk', async () => {
    const { at, paths, project } = open({}, { watch })
    const folder = constantFrom('a', 'b', 'a/c', 'b/c', 'node_modules', 'node_modules/c')
    const acts = {
      write: (one) => (mkdirSync(at(one), { recursive: true }), writeFileSync(at(`${one}/.env`), '')),
      remove: (one) => rmSync(at(one), { recursive: true }),
      remake: (one) => (rmSync(at(one), { recursive: true }), mkdirSync(at(one))),
      rename: (one, other) => renameSync(at(one), at(other)),
    }
    const changes = array(tuple(constantFrom('write', ...Object.keys(acts)), folder, folder), {
      maxLength: 5,
    })
    const property = asyncProperty(changes, async (steps) => {
      for (const [act, ...folders] of steps) {
        try {
          acts[act](...folders)
        } catch (error) {
          expect(error.code).toMatch(/ENOENT|EINVAL|ENOTEMPTY/)
        }
      }
      const walked = readdirSync(project, { recursive: true, withFileTypes: true }).filter((entry) =>
        entry.isFile(),
      )
      expect(await paths()).toEqual(
        walked.map((entry) => relative(project, join(entry.parentPath, entry.name))).sort(),
      )
    })
    await assert(property, { seed: 7, numRuns: 300, endOnFailure: true })
  })

  test('it gives the same array until a sensitive file changes', async () => {
    const { index, write, at } = open({ 'keys.ts': '', 'a.md': '' }, { watch })
    const first = await index.current()
    write('b.md', '')
    expect(await index.current()).toBe(first)
    appendFileSync(at('keys.ts'), 'x')
    expect((await index.current())[0].stamp).not.toBe(first[0].stamp)
  })

  test('a hard link that keeps the old text of a replaced file stays sealed', async () => {
    const { paths, write, at } = open({ '.env': 'A=1\n', next: 'A=2\n' }, { watch })
    linkSync(at('.env'), at('old.md'))
    await paths()
    renameSync(at('next'), at('.env'))
    expect(await paths()).toEqual(['.env', 'old.md'])
    write('a.key', '')
    expect(await paths()).toEqual(['.env', 'a.key', 'old.md'])
    rmSync(at('old.md'))
    write('old.md', 'Notes')
    expect(await paths()).toEqual(['.env', 'a.key'])
  })

  test('it follows hard and symbolic links', async () => {
    const { index, at } = open({ 'deploy.key': '', 'values.txt': '', 'node_modules/a/b': '' }, { watch })
    await index.current()
    linkSync(at('deploy.key'), at('node_modules/a/copy'))
    symlinkSync('values.txt', at('.env'))
    expect(await index.current()).toMatchObject([
      { path: '.env', target: at('values.txt') },
      { path: 'deploy.key' },
      { path: 'node_modules/a/copy', aliasOf: 'deploy.key', kind: 'data' },
      { path: 'values.txt', aliasOf: '.env', kind: 'dotenv' },
    ])
  })
})

test('generated folders give only dotenv files, and dependencies wait until asked for', async () => {
  const names =
    'node_modules/a/.env node_modules/a/token.js dist/.env dist/keys.json src/build/token.json secrets/dist/a .git/key'
  const { index, paths } = open(Object.fromEntries(names.split(' ').map((name) => [name, ''])))
  expect((await index.current()).map(({ path }) => path)).toEqual([
    'dist/.env',
    'secrets/dist/a',
    'src/build/token.json',
  ])
  expect(await paths()).toEqual([
    'dist/.env',
    'node_modules/a/.env',
    'secrets/dist/a',
    'src/build/token.json',
  ])
})

describe('the saved listings of dependency folders', () => {
  const packages = Array.from({ length: 250 }, (_, n) => [`node_modules/p${n}/lib/index.js`, ''])

  /** `run` gives what a new index finds. */
  function project() {
    const space = workspace({ ...Object.fromEntries(packages), 'node_modules/p1/.env': '' })
    // Only a folder that has not changed lately is saved.
    vi.setSystemTime(Date.now() + 60_000)
    onTestFinished(() => void vi.useRealTimers())
    const run = async (afterPreparing = () => {}) => {
      const index = new FileIndex({ home: space.data }, { root: space.project, dataDir: space.data })
      onTestFinished(() => index.close())
      await index.prepare(new AbortController().signal)
      afterPreparing()
      return (await index.complete()).files.map(({ path }) => path)
    }
    return { ...space, run, saved: join(space.data, 'dependency-folders') }
  }

  test('hide nothing that was made between two runs, or during one', async () => {
    const { run, write, saved } = project()
    expect(await run()).toEqual(['node_modules/p1/.env'])
    const first = readFileSync(saved, 'utf8')
    write('node_modules/p2/lib/.env', '')
    write('node_modules/p3/lib/new/.env', '')
    expect(await run(() => write('node_modules/p4/lib/.env', ''))).toEqual([
      'node_modules/p1/.env',
      'node_modules/p2/lib/.env',
      'node_modules/p3/lib/new/.env',
      'node_modules/p4/lib/.env',
    ])
    // Had the folders been listed anew, the file would have been written again.
    expect(readFileSync(saved, 'utf8')).toBe(first)
  })

  test('are ignored if the file was cut short', async () => {
    const { run, saved } = project()
    await run()
    const text = readFileSync(saved, 'utf8')
    writeFileSync(saved, text.slice(0, text.indexOf('/p1/')))
    expect(await run()).toEqual(['node_modules/p1/.env'])
  })
})

test("a file made after the kernel's queue of events overflowed is found", async () => {
  const { paths, write, at } = open({ 'busy/a': '', 'quiet/a': '' })
  await paths()
  const queue = Number(readFileSync('/proc/sys/fs/inotify/max_queued_events', 'utf8'))
  for (let events = 0; events <= queue; events += 4) {
    renameSync(at('busy/a'), at('busy/b'))
    renameSync(at('busy/b'), at('busy/a'))
  }
  write('quiet/.env', '')
  expect(await paths()).toEqual(['quiet/.env'])
})

test('a project folder that was removed and made again is still followed', async () => {
  const { paths, write, project } = open({ '.env': '' })
  await paths()
  rmSync(project, { recursive: true })
  mkdirSync(project)
  expect(await paths()).toEqual([])
  write('.env.local', '')
  expect(await paths()).toEqual(['.env.local'])
})

test('the feed names what changed, but for dependencies', async () => {
  const { index, write, paths } = open({ 'src/a': '', 'node_modules/a': '' })
  const feed = index.changes()
  await paths()
  expect(await feed.take()).toBe('all')
  for (const path of ['src/a', 'new/b', 'node_modules/a']) write(path, 'x')
  expect(await feed.take()).toEqual(new Set(['src/a', 'new']))
  expect(await feed.take()).toEqual(new Set())
})

test('a folder past the limit is refused', async () => {
  const { index } = open({ 'a/1': '', 'b/1': '', 'c/1': '' }, { limits: { folders: 3, entries: 100 } })
  await expect(index.current()).rejects.toThrow('Open the folder of one project')
})
