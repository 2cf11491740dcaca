import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import * as fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { canary, commitAll, until } from '../support/sandbox.ts'
import { shortLived } from '../support/short-lived-node.ts'
import { workspace } from '../support/workspace.ts'

const LOOP = join(import.meta.dirname, '../support/command-loop.ts')
const COMMANDS = [
  ['work', 'git status -s; cat .env*; mkdir -p out; date > out/built'],
  ['look', 'git diff; grep -r SECRET . --exclude-dir=.git'],
  ['git', 'git log -1; git status -s'],
]

const SECRET = canary()
const TRACKED = ['a.md', 'src/queryKeys.ts', 'design-tokens.json', '.env.test']
const PAIRS = [
  ['.env', '.env.local'],
  ['deploy.key', 'src/old.key'],
  ['docs/tokens.json', 'docs/keys.json'],
]
const textOf = (path, n) => (/env|\.key$/.test(path) ? `API_SECRET=${SECRET}${n}\n` : `"${n}"\n`)

function project() {
  const paths = [...TRACKED, ...PAIRS.map(([first]) => first)]
  const files = Object.fromEntries(paths.map((path) => [path, textOf(path, 0)]))
  const space = commitAll(workspace({ ...files, '.gitignore': '.env\n.env.local\n*.key\nout\n' }))
  space.git('branch', 'other')
  return space
}

const at = (space, path) => join(space.project, path)
const present = (space) => [...TRACKED, ...PAIRS.flat()].filter((path) => existsSync(at(space, path)))
const pick = (list, n) => list[n % list.length]
const commit = (space, n) => space.git('commit', '-qam', `Step ${n}`, '--allow-empty')

const ACTIONS = {
  edit: (space, n) => space.write(pick(present(space), n), textOf(pick(present(space), n), n)),
  replace(space, n) {
    const path = pick(present(space), n)
    space.write('draft', textOf(path, n))
    renameSync(at(space, 'draft'), at(space, path))
  },
  rename(space, n) {
    const pair = pick(PAIRS, n)
    const [from, to] = existsSync(at(space, pair[0])) ? pair : pair.toReversed()
    renameSync(at(space, from), at(space, to))
  },
  stage: (space, n) => space.git('add', pick([...TRACKED, '-A'], n)),
  commit,
  switch(space, n) {
    space.git('add', '-A')
    commit(space, n)
    space.git('switch', '-q', space.git('branch', '--show-current') === 'main\n' ? 'other' : 'main')
  },
}

const stateOf = (space) => ({
  files: readdirSync(space.project, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name).slice(space.project.length + 1))
    .filter((path) => !/^(\.git|out)\//.test(path))
    .sort()
    .map((path) => [path, space.read(path)]),
  index: space.git('ls-files', '--stage', '-v'),
  history: ['main', 'other'].map((branch) => space.git('log', '--format=%s %T', branch)),
  locks: readdirSync(at(space, '.git')).filter((name) => name.includes('lock')),
})

function startCofre(space) {
  const child = spawn(process.execPath, [...shortLived(), LOOP], {
    cwd: space.project,
    env: space.env,
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  const exited = once(child, 'exit')
  onTestFinished(() => void child.kill('SIGKILL'))
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  const gate = (turn) => `out/go-${child.pid}-${turn}`
  let turn = 0
  let started
  function send() {
    const [access, command] = pick(COMMANDS, turn)
    child.stdin.write(`${JSON.stringify([access, `${command}; ${until(`[ -e ${gate(turn)} ]`)}`])}\n`)
    started = lines.next()
  }
  send()
  return {
    running: async () => expect((await started).value).toBe('started'),
    /** Lets the command end and the next one start, and waits for neither. */
    moveOn() {
      space.write(gate(turn++), '')
      send()
    },
    kill: () => (child.kill('SIGKILL'), exited),
    async finish() {
      space.write(gate(turn), '')
      child.stdin.end()
      expect(await exited).toEqual([0, null])
    },
  }
}

test('a user who works beside two Cofres, some killed, ends with the same files and index as one who works alone', async () => {
  const step = fc.tuple(fc.constantFrom(...Object.keys(ACTIONS)), fc.integer({ min: 1, max: 999 }))
  const steps = await fc.sample(fc.noBias(step), { seed: 11, numRuns: 60 })
  const [alone, beside] = [project(), project()]
  const cofres = [startCofre(beside), startCofre(beside)]
  for (const [index, [action, n]] of steps.entries()) {
    // Of three steps, one falls within a command, and two race with its end and the start of the next.
    const cofre = pick(cofres, Math.floor(index / 3))
    if (index % 3 === 0) await cofre.running()
    if (index % 3 === 1) cofre.moveOn()
    ACTIONS[action](beside, n)
    ACTIONS[action](alone, n)
    if (index % 17 !== 16) continue
    await cofres[n % 2].kill()
    cofres[n % 2] = startCofre(beside)
  }
  await Promise.all(cofres.map((cofre) => cofre.finish()))
  expect(stateOf(beside)).toEqual(stateOf(alone))
  expect(existsSync(at(beside, 'out/built'))).toBe(true)
})
