import { execSync, spawnSync } from 'node:child_process'
import {
  appendFileSync,
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
} from 'node:fs'
import { join } from 'node:path'
import { array, assert, asyncProperty, constantFrom, tuple } from 'fast-check'
import { describe, expect, test } from 'vitest'
import { allTextUnder, workspace } from '../../../test/support/workspace.ts'

const CANARY = 'Zq7vKx2mPw9LtB4nRc8YdF3h'
const NOTHING = { restored: [], conflicts: [], skipped: [] }

function setUp(files) {
  const space = workspace(files)
  const shell = (command) => execSync(command, { cwd: space.project, stdio: 'pipe' })
  const open = () => {
    const { cofre, project } = space.open()
    const { checkpoints } = project
    return {
      cofre,
      checkpoints,
      agent: (turnId, command, paths = 'all', sessionId = 's') =>
        checkpoints.track({ sessionId, turnId }, paths, async () => shell(command)),
      undo: (turns, choice, keep) => checkpoints.restore('s', turns, choice, keep),
      diff: (turnId, sessionId = 's') => checkpoints.diff({ sessionId, turnId }),
    }
  }
  return { space, shell, open, has: (path) => existsSync(join(space.project, path)), ...open() }
}

/** Every path with its kind, mode and content. */
function picture(folder) {
  return readdirSync(folder).map((name) => {
    const path = join(folder, name)
    const stats = lstatSync(path)
    if (stats.isSymbolicLink()) return [name, readlinkSync(path)]
    return [name, stats.mode, stats.isDirectory() ? picture(path) : readFileSync(path, 'latin1')]
  })
}

describe('undo', () => {
  test('takes back edits, new, deleted and moved files, modes, links and folders', async () => {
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

  test('returns to the state before any turn of any sequence of commands', async () => {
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

  test('leaves dependencies, new build output and git alone', async () => {
    const { space, agent, undo, diff, has } = setUp({ 'node_modules/a/index.js': 'dependency\n' })
    await agent('1', 'git init -q; mkdir dist; echo built > dist/app.js; echo b > node_modules/b.js')
    expect(await diff('1')).toMatchObject([
      { path: 'dist/', notes: [{ en: expect.stringContaining('leaves') }] },
    ])
    expect(await undo(['1'])).toEqual(NOTHING)
    expect(['.git', 'dist/app.js', 'node_modules/b.js'].every(has)).toBe(true)
    expect(allTextUnder(space.data)).not.toContain('dependency')
  })

  test('takes back what a command did to untracked files in a folder named like build output', async () => {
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
    'lists a large output folder that changed, also when the watch overflows',
    async () => {
      const { agent, undo, shell } = setUp({ 'target/mine.sh': 'mine', 'build/other.sh': 'mine' })
      shell('for folder in target build; do (cd $folder; seq 2001 | xargs touch); done; sleep 0.05')
      await agent('1', 'echo broken > target/mine.sh; cd target; seq 3000 9000 | xargs touch')
      expect(await undo(['1'])).toEqual({ ...NOTHING, skipped: ['target'] })
    },
  )

  test.runIf(process.platform === 'linux')('lists an output folder that is too large to follow', async () => {
    const { shell, agent, undo } = setUp({ 'target/release.sh': 'mine\n' })
    shell('cd target; seq 2001 | xargs touch')
    await agent('1', 'echo broken > target/release.sh')
    expect(await undo(['1'])).toEqual({ ...NOTHING, skipped: ['target'] })
  })

  test('says why a change has no lines', async () => {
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
  ])('never leaves a secret file unignored, %s', async (_, prepare) => {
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

  test('reports a file that is too large, and never removes its only copy', async () => {
    const { agent, undo, has } = setUp({ 'big.bin': Buffer.alloc(6 * 1024 * 1024) })
    await agent('1', 'mv big.bin moved.bin')
    expect(await undo(['1'])).toEqual({ ...NOTHING, skipped: ['big.bin', 'moved.bin'] })
    expect(has('moved.bin')).toBe(true)
  })

  test('asks before removing what was moved in from a place that it keeps no copy of', async () => {
    const { agent, undo } = setUp({ '.venv/a.js': 'only copy\n', '../outside.txt': 'only copy\n' })
    await agent('1', 'mv .venv lib')
    await agent('1', 'mv ../outside.txt inside.txt', ['../outside.txt', 'inside.txt'])
    expect(await undo(['1'])).toEqual({
      restored: [],
      conflicts: ['inside.txt', 'lib/a.js'],
      skipped: ['../outside.txt', '.venv'],
    })
  })
})

describe("the user's own edits", () => {
  test('between tool calls are not part of the turn', async () => {
    const { space, agent, undo } = setUp({ 'a.txt': 'a\n', 'mine.txt': 'old\n' })
    await agent('1', 'mkdir new; echo b > new/b.txt')
    space.write('mine.txt', 'mine\n')
    space.write('new/mine.txt', 'mine\n')
    await agent('1', 'echo c > a.txt')
    expect(await undo(['1'])).toEqual({ ...NOTHING, restored: ['a.txt', 'new/b.txt'] })
    expect([space.read('mine.txt'), space.read('new/mine.txt')]).toEqual(['mine\n', 'mine\n'])
  })

  test('made later stop the undo until the user chooses', async () => {
    const { space, agent, undo } = setUp({ 'a.txt': 'a\n', 'b.txt': 'b\n' })
    await agent('1', 'echo agent > a.txt; echo agent > b.txt')
    space.write('a.txt', 'mine\n')
    expect(await undo(['1'])).toEqual({ ...NOTHING, conflicts: ['a.txt'] })
    expect(space.read('b.txt')).toBe('agent\n')
    expect((await undo(['1'], 'keep')).restored).toEqual(['b.txt'])
    expect(space.read('a.txt')).toBe('mine\n')
    await undo(['1'], 'overwrite')
    expect(space.read('a.txt')).toBe('a\n')
  })

  test('saved while a command runs are listed first, and can be kept', async () => {
    const { space, checkpoints, agent, undo } = setUp({ 'mine.txt': 'old\n', 'gone.txt': 'old\n' })
    await agent('1', 'echo agent > a.txt; rm gone.txt; echo mine > mine.txt')
    await agent('2', 'echo agent > written.txt', ['written.txt'])
    expect(await checkpoints.changedByCommands('s', ['1', '2'])).toEqual({
      byCommands: ['gone.txt', 'mine.txt', 'a.txt'],
      deleted: ['gone.txt'],
    })
    expect((await undo(['1', '2'], undefined, ['mine.txt'])).restored).toEqual([
      'a.txt',
      'gone.txt',
      'written.txt',
    ])
    expect(space.read('mine.txt')).toBe('mine\n')
  })

  test('made between two turns are a conflict only when both are undone', async () => {
    const { space, shell, agent, undo } = setUp({ 'a.txt': 'a\n' })
    await agent('1', 'echo first >> a.txt')
    shell('echo mine >> a.txt')
    await agent('2', 'echo second >> a.txt', ['a.txt'])
    expect((await undo(['1', '2'])).conflicts).toEqual(['a.txt'])
    await undo(['2'])
    expect(space.read('a.txt')).toBe('a\nfirst\nmine\n')
  })

  test('a file deleted while a command runs can stay deleted, with its folder', async () => {
    const { agent, undo, has } = setUp({ 'old/gone.txt': 'old\n' })
    await agent('1', 'rm -r old')
    await undo(['1'], undefined, ['old/gone.txt'])
    expect(has('old')).toBe(false)
  })

  test('a write by a session of another process stays with that session', async () => {
    const { checkpoints, open, diff } = setUp({ 'a.txt': 'a\n' })
    await checkpoints.track({ sessionId: 's', turnId: '1' }, 'all', () =>
      open().agent('1', 'echo other > b.txt', ['b.txt'], 'other'),
    )
    expect(await diff('1')).toEqual([])
  })

  test("what another session did, or may have done, is not called this one's or the user's", async () => {
    const { space, checkpoints, agent, undo, diff } = setUp({})
    await agent('1', 'echo one > later.txt; echo one > mine.txt')
    await checkpoints.track({ sessionId: 's', turnId: '1' }, 'all', () =>
      agent('1', 'echo other > both.txt', 'all', 'other'),
    )
    await agent('2', 'echo other > later.txt', ['later.txt'], 'other')
    space.write('mine.txt', 'mine\n')
    expect((await diff('1')).map(({ notes }) => notes?.[0].en)).toEqual([
      expect.stringContaining('Another session'),
      undefined,
      undefined,
    ])
    expect(await undo(['1'])).toMatchObject({
      conflicts: ['both.txt', 'later.txt', 'mine.txt'],
      byOtherSessions: ['both.txt', 'later.txt'],
    })
  })

  test("another session's write during a command stays with that session", async () => {
    const { shell, checkpoints, agent, diff } = setUp({ 'a.txt': 'a\n' })
    await checkpoints.track({ sessionId: 's', turnId: '1' }, 'all', async () => {
      shell('echo command > a.txt')
      await agent('1', 'echo other > b.txt', ['b.txt'], 'other')
    })
    expect((await diff('1')).map(({ path }) => path)).toEqual(['a.txt'])
    expect((await diff('1', 'other')).map(({ path }) => path)).toEqual(['b.txt'])
  })
})

describe('secrets', () => {
  test('sealed files and their aliases are neither stored nor restored', async () => {
    const { space, shell, agent, undo, diff } = setUp({
      'src/queryKeys.ts': '// sealed source\n',
      'deploy.key': 'tiny\n',
    })
    shell('ln src/queryKeys.ts hard.ts; ln -s deploy.key soft.txt')
    await agent('1', 'echo "// changed" >> hard.ts; echo "// changed" >> src/queryKeys.ts; rm soft.txt')
    expect(await undo(['1'], 'overwrite')).toEqual({
      ...NOTHING,
      skipped: ['hard.ts', 'soft.txt', 'src/queryKeys.ts'],
    })
    expect(space.read('src/queryKeys.ts')).toContain('changed')
    expect(allTextUnder(space.data) + JSON.stringify(await diff('1'))).not.toMatch(/sealed source|tiny/)
  })

  test('a file that holds a known value is kept in memory only', async () => {
    const config = `export const password = '${CANARY}'\n`
    const { space, cofre, open, agent, undo, diff } = setUp({
      '.env': `DB_PASSWORD=${CANARY}\n`,
      'config.js': config,
      'notes.txt': Buffer.from(config, 'utf16le'),
    })
    await agent('1', 'echo mended > config.js')
    expect((await diff('1'))[0].hunks[0].lines[0]).toBe("-export const password = '[secret DB_PASSWORD]'")
    await undo(['1'])
    expect(space.read('config.js')).toBe(config)
    await agent('2', 'echo mended > config.js')
    expect(allTextUnder(space.data).replaceAll('\0', '')).not.toContain(CANARY)
    await cofre.close()
    expect(await open().undo(['2'])).toEqual({ ...NOTHING, skipped: ['config.js'] })
  })

  test.each(['the same process', 'a later one'])(
    'a value that becomes a secret leaves the store, in %s',
    async (which) => {
      const { space, checkpoints, open, agent } = setUp({ 'config.js': `const value = '${CANARY}'\n` })
      await agent('1', 'echo mended > config.js')
      expect(allTextUnder(space.data)).toContain(CANARY)
      space.write('.env', `DB_PASSWORD=${CANARY}\n`)
      await (which === 'a later one' ? open().checkpoints : checkpoints).dropSecrets()
      expect(allTextUnder(space.data)).not.toContain(CANARY)
    },
  )

  test('nothing is read or written through a link that has replaced a folder or a file', async () => {
    const { space, shell, agent, undo } = setUp({
      'lib/a.txt': 'a\n',
      'b.txt': 'b\n',
      '.env': 'A=1\n',
      '../home/a.txt': 'private\n',
    })
    await agent('1', 'echo agent > lib/a.txt; echo agent > b.txt')
    shell('rm -r lib b.txt; ln -s ../home lib; ln .env b.txt')
    await agent('2', 'true')
    expect(await undo(['1'], 'overwrite')).toMatchObject({ restored: [], skipped: ['b.txt', 'lib/a.txt'] })
    expect([space.read('../home/a.txt'), space.read('.env')]).toEqual(['private\n', 'A=1\n'])
    expect(allTextUnder(space.data)).not.toContain('private')
  })
})

describe('the store', () => {
  test('of the first release is reviewed and undone', async () => {
    const { space, cofre, open, has } = setUp({
      'a.txt': 'agent\n',
      'new.txt': 'new\n',
      'build/release.sh': 'mine\n',
    })
    const released = join(import.meta.dirname, '../../../test/agent/checkpoints-v1')
    cpSync(released, join(cofre.project(space.project).dataDir, 'checkpoints'), { recursive: true })
    const [, { turnId }] = JSON.parse(readFileSync(join(released, 'sessions/s.jsonl'), 'utf8')).records
    const { agent, undo, diff } = open()
    expect((await diff(turnId)).map(({ path }) => path)).toEqual(['a.txt', 'gone.txt', 'new.txt'])
    await agent('2', 'echo broken > build/release.sh')
    expect(await undo([turnId, '2'], 'overwrite')).toMatchObject({ skipped: [] })
    expect(['a.txt', 'gone.txt', 'build/release.sh'].map(space.read)).toEqual(['old\n', 'gone\n', 'mine\n'])
    expect(has('new.txt')).toBe(false)
  })

  test('can be filled ahead of the first command, and mends a copy that a crash cut short', async () => {
    const { space, shell, checkpoints, open } = setUp({ 'a.txt': 'first version\n' })
    await checkpoints.prepare()
    expect(allTextUnder(space.data)).toContain('first version')
    shell(
      `touch a.txt; for copy in ${space.data}/projects/*/checkpoints/contents/*; do echo cut > $copy; done`,
    )
    const { agent, undo } = open()
    await agent('1', 'rm a.txt')
    await undo(['1'])
    expect(space.read('a.txt')).toBe('first version\n')
  })

  test('survives kill -9 in mid-command and a torn line', async () => {
    const { space, cofre, open } = setUp({ 'a.txt': 'a\n', 'b.txt': 'b\n' })
    const script = `
      import { writeFileSync } from 'node:fs'
      import { Cofre } from ${JSON.stringify(join(import.meta.dirname, '../cofre.ts'))}
      const { checkpoints } = new Cofre(process.env).project('.')
      await checkpoints.track({ sessionId: 's', turnId: '1' }, ['a.txt'], async () => writeFileSync('a.txt', 'agent'))
      await checkpoints.track({ sessionId: 's', turnId: '1' }, 'all', async () => {
        writeFileSync('b.txt', 'agent')
        process.kill(process.pid, 'SIGKILL')
      })`
    const child = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
      cwd: space.project,
      env: space.env,
    })
    expect(child.signal).toBe('SIGKILL')
    appendFileSync(
      join(cofre.project(space.project).dataDir, 'checkpoints/sessions/s.jsonl'),
      '\n{"version":1,"rec',
    )
    const { undo } = open()
    // Nobody saw the command end, so its change could be the user's.
    expect((await undo(['1'])).conflicts).toEqual(['b.txt'])
    await undo(['1'], 'overwrite')
    expect([space.read('a.txt'), space.read('b.txt')]).toEqual(['a\n', 'b\n'])
  })

  test('forgetting a session removes what only it needed, and checkpoints go on working', async () => {
    const { space, checkpoints, agent, undo } = setUp({
      'a.txt': 'first version\n',
      'b.txt': 'second file\n',
    })
    await agent('1', 'echo changed > a.txt', 'all', 'other')
    await agent('1', 'echo changed > b.txt')
    await checkpoints.forget('other')
    expect(allTextUnder(space.data)).not.toContain('first version')
    expect(allTextUnder(space.data)).toContain('second file')
    await checkpoints.forget('s')
    expect(allTextUnder(space.data)).not.toMatch(/second file|changed/)
    await agent('2', 'rm a.txt')
    await undo(['2'])
    expect(space.read('a.txt')).toBe('changed\n')
  })
})
