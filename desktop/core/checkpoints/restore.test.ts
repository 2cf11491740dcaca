import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { array, assert, asyncProperty, constantFrom, tuple } from 'fast-check'
import { expect, test } from 'vitest'
import { NOTHING, setUp } from '../../../test/support/checkpoints.ts'
import { allTextUnder } from '../../../test/support/workspace.ts'

const CANARY = 'Zq7vKx2mPw9LtB4nRc8YdF3h'

/** Every path with its kind, mode and content. */
function picture(folder) {
  return readdirSync(folder).map((name) => {
    const path = join(folder, name)
    const stats = lstatSync(path)
    if (stats.isSymbolicLink()) return [name, readlinkSync(path)]
    return [name, stats.mode, stats.isDirectory() ? picture(path) : readFileSync(path, 'latin1')]
  })
}

test('undo takes back edits, new, deleted and moved files, modes, links and folders', async () => {
  const { space, shell, agent, undo, diff } = setUp({
    'a.txt': 'one\n',
    'lib/b.txt': 'two\n',
    'run.sh': 'true\n',
    'ação é.bin': Buffer.from([0, 255, 1]),
  })
  shell('mkdir empty && ln -s a.txt link')
  const before = picture(space.project)
  await agent('1', 'echo more >> a.txt; mv lib moved; chmod +x run.sh; rmdir empty; ln -sf run.sh link')
  await agent('1', 'mkdir -p new/deep; echo x > new/deep/c.txt; rm *.bin')
  expect((await diff('1')).map(({ path, change }) => `${change} ${path}`)).toEqual([
    'edited a.txt',
    'deleted ação é.bin',
    'deleted lib/b.txt',
    'edited link',
    'created moved/b.txt',
    'created new/deep/c.txt',
    'edited run.sh',
  ])
  expect((await diff('1'))[0].hunks[0].lines).toEqual([' one', '+more'])
  expect(await undo(['1'])).toMatchObject({ conflicts: [], skipped: [] })
  expect(picture(space.project)).toEqual(before)
})

test('undo returns to the state before any turn of any sequence of commands', async () => {
  const path = constantFrom('a', 'b', 'a/x', 'a/y', 'b/x', 'a/x/z')
  const verb = constantFrom(
    (p, q) => `mkdir -p $(dirname ${p}) && echo ${q} >> ${p}`,
    (p) => `mkdir -p ${p}`,
    (p) => `rm -rf ${p}`,
    (p, q) => `mv ${p} ${q}`,
    (p, q) => `ln -s ${q} ${p}`,
    (p) => `chmod 750 ${p}`,
  )
  const command = tuple(verb, path, path).map(([make, p, q]) => `${make(p, q)} || true`)
  const turns = array(array(command, { minLength: 1, maxLength: 4 }), { minLength: 2, maxLength: 4 })
  await assert(
    asyncProperty(turns, async (commands) => {
      const { space, cofre, agent, undo } = setUp({ 'a/x': 'start\n', b: 'start\n' })
      const pictures = []
      for (const [turn, lines] of commands.entries()) {
        pictures.push(picture(space.project))
        await agent(String(turn), lines.join('\n'))
      }
      const ids = commands.map((_, turn) => String(turn))
      for (const [from, to] of [
        [1, undefined],
        [0, 1],
      ]) {
        expect(await undo(ids.slice(from, to))).toMatchObject({ conflicts: [], skipped: [] })
        expect(picture(space.project)).toEqual(pictures[from])
      }
      await cofre.close()
    }),
    { seed: 5, numRuns: 40 },
  )
})

test('a file tool is tracked by its paths: through links, in build output, with the folders it made', async () => {
  const { space, shell, agent, undo } = setUp({ 'real.txt': 'one\n', 'build/make.js': 'old\n' })
  shell('ln -s real.txt link.txt')
  const before = picture(space.project)
  await agent('1', 'echo two > link.txt', ['link.txt'])
  await agent('1', 'echo new > build/make.js', [join(space.project, 'build/make.js')])
  await agent('1', 'mkdir -p x/y; echo z > x/y/z.txt', ['x/y/z.txt'])
  expect((await undo(['1'])).restored).toEqual(['build/make.js', 'real.txt', 'x/y/z.txt'])
  expect(picture(space.project)).toEqual(before)
})

test('undo leaves dependencies, new build output and git alone', async () => {
  const { space, agent, undo, diff, has } = setUp({ 'node_modules/a/index.js': 'dependency\n' })
  await agent('1', 'git init -q; mkdir dist; echo built > dist/app.js; echo b > node_modules/b.js')
  expect(await diff('1')).toMatchObject([
    { path: 'dist/', notes: [{ en: expect.stringContaining('leaves') }] },
  ])
  expect(await undo(['1'])).toEqual(NOTHING)
  expect(['.git', 'dist/app.js', 'node_modules/b.js'].every(has)).toBe(true)
  expect(allTextUnder(space.data)).not.toContain('dependency')
})

test('undo takes back what a command did to untracked files in a folder named like build output', async () => {
  const { space, agent, undo, diff } = setUp({ 'build/release.sh': 'mine\n', 'out/a/notes.md': 'mine\n' })
  await agent('1', 'echo broken > build/release.sh; rm -r out; echo new > z.txt')
  expect((await diff('1')).map(({ path }) => path)).toEqual(['z.txt', 'build/release.sh', 'out/a/notes.md'])
  expect(await undo(['1'])).toEqual({
    ...NOTHING,
    restored: ['build/release.sh', 'out/a/notes.md', 'z.txt'],
  })
  expect([space.read('build/release.sh'), space.read('out/a/notes.md')]).toEqual(['mine\n', 'mine\n'])
})

test.runIf(process.platform === 'linux')(
  'undo lists a large output folder that changed, also when the watch overflows',
  async () => {
    const { space, agent, undo, shell } = setUp({ 'target/mine.sh': 'mine', 'build/other.sh': 'mine' })
    shell('for folder in target build; do (cd $folder; seq 2001 | xargs touch); done')
    await space.aged('build/2001')
    await agent('1', 'echo broken > target/mine.sh; cd target; seq 3000 9000 | xargs touch')
    expect(await undo(['1'])).toEqual({ ...NOTHING, skipped: ['target'] })
  },
)

test.runIf(process.platform === 'linux')(
  'undo lists an output folder that is too large to follow',
  async () => {
    const { shell, agent, undo } = setUp({ 'target/release.sh': 'mine\n' })
    shell('cd target; seq 2001 | xargs touch')
    await agent('1', 'echo broken > target/release.sh')
    expect(await undo(['1'])).toEqual({ ...NOTHING, skipped: ['target'] })
  },
)

test('the diff says why a change has no lines', async () => {
  const { agent, diff } = setUp({ 'a.sh': 'true\n', 'b.bin': '\0', 'c.txt': 'c' })
  await agent('1', 'chmod 755 a.sh; echo >> b.bin; echo >> c.txt; touch d.txt; echo > e-token.txt')
  expect((await diff('1')).map(({ notes }) => notes.map(({ en }) => en).join())).toEqual([
    expect.stringMatching(/^Its mode changed from 6\d4 to 755/),
    expect.stringContaining('not text'),
    expect.stringContaining('now ends with a newline'),
    expect.stringContaining('empty'),
    expect.stringContaining('sealed'),
  ])
})

test.each([
  ['in a repository', (space) => space.git('init', '-q')],
  ['before there is one', () => {}],
])('undo never leaves a secret file unignored, %s', async (_, prepare) => {
  const { space, agent, undo } = setUp({ '.gitignore': 'dist\n', 'api/a.js': '' })
  prepare(space)
  await agent('1', 'echo ".env*" >> .gitignore; echo logs >> .gitignore')
  space.write('.env', `DB_PASSWORD=${CANARY}\n`)
  space.write('api/.env.local', `DB_PASSWORD=${CANARY}\n`)
  const { notices } = await undo(['1'])
  space.git('init', '-q')
  space.git('add', '-A')
  expect(space.git('ls-files')).not.toContain('.env')
  expect(space.read('.gitignore')).toBe('dist\n.env\n')
  expect(notices[0].en).toContain('.env, api/.env.local')
})

test('a folder named like build output is source if git tracks files in it', async () => {
  const { space, agent, undo, has } = setUp({ 'build/make.js': 'old\n', 'app/vendor/lib/a.js': 'old\n' })
  space.git('init', '-q')
  space.git('add', '-A')
  await agent('1', 'echo new > build/make.js; rm -r app/vendor; mkdir dist; echo built > dist/app.js')
  expect(await undo(['1'])).toEqual({ ...NOTHING, restored: ['app/vendor/lib/a.js', 'build/make.js'] })
  expect([space.read('build/make.js'), has('dist/app.js')]).toEqual(['old\n', true])
})

test('undo reports a file that is too large, and never removes its only copy', async () => {
  const { agent, undo, has } = setUp({ 'big.bin': Buffer.alloc(6 * 1024 * 1024) })
  await agent('1', 'mv big.bin moved.bin')
  expect(await undo(['1'])).toEqual({ ...NOTHING, skipped: ['big.bin', 'moved.bin'] })
  expect(has('moved.bin')).toBe(true)
})

test('undo asks before removing what was moved in from a place that it keeps no copy of', async () => {
  const { agent, undo } = setUp({ '.venv/a.js': 'only copy\n', '../outside.txt': 'only copy\n' })
  await agent('1', 'mv .venv lib')
  await agent('1', 'mv ../outside.txt inside.txt', ['../outside.txt', 'inside.txt'])
  expect(await undo(['1'])).toEqual({
    restored: [],
    conflicts: ['inside.txt', 'lib/a.js'],
    skipped: ['../outside.txt', '.venv'],
  })
})
