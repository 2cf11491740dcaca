import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Verdict } from '../../../shared-schema/verdict.ts'
import { readCases, workspace } from '../../../test/support/workspace.ts'

function judgeIn(files = {}) {
  const { project } = workspace(files).open()
  return (command, more = {}) => project.permissions.judge([{ kind: 'command', command, ...more }])
}

async function misjudged(judge, rows) {
  const wrong = []
  for (const { command, verdict } of rows) {
    const found = await judge(command)
    if (found.verdict !== verdict)
      wrong.push(`${command} → ${found.verdict}, not ${verdict}: ${found.reason.en}`)
  }
  return wrong
}

const rowsOf = (table) =>
  Object.entries(table).flatMap(([verdict, commands]) => commands.map((command) => ({ command, verdict })))

const CASES = [...readCases('commands.jsonl'), ...readCases('more-commands.jsonl')]

test('every case has its verdict', async () => {
  expect(await misjudged(judgeIn(), CASES)).toEqual([])
})

test('adding a command never makes a line less strict', async () => {
  const judge = judgeIn({ 'src/a.ts': '' })
  const rank = async (command) => Verdict.options.indexOf((await judge(command)).verdict)
  // A comment or a here-document would swallow what follows, and after `cd x &&`, `..` is another folder.
  const lines = CASES.map(({ command }) => command).filter((line) => !/#|<<|&$|\.\.(?:\/|$| )/.test(line))
  const line = fc.constantFrom(...lines)
  const joiner = fc.constantFrom('; ', ' && ', ' || ', ' | ', '\n', ' & ')
  const alone = new Map()
  for (const command of lines) alone.set(command, await rank(command))
  await fc.assert(
    fc.asyncProperty(line, joiner, line, joiner, line, async (a, first, b, second, c) => {
      const parts = Math.max(alone.get(a), alone.get(b), alone.get(c))
      expect(await rank(a + first + b + second + c)).toBeGreaterThanOrEqual(parts)
    }),
    { seed: 7, numRuns: 1000 },
  )
})

test('any text at all gets a verdict', async () => {
  const judge = judgeIn()
  const piece = fc.constantFrom(
    ...'\'"`$(){}[]<>|&;#\\\n =*~-'.split(''),
    'ls',
    'git ',
    'sed ',
    'npm ',
    '<<E',
    'E',
    '\0',
  )
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 25, size: 'max' }), async (pieces) => {
      expect(Verdict.options).toContain((await judge(pieces.join(''))).verdict)
    }),
    { seed: 7, numRuns: 1000 },
  )
})

test('what is too long or too deep is forced', async () => {
  const judge = judgeIn()
  const lines = [
    `echo ${'a'.repeat(600_000)}`,
    'ls;'.repeat(6000),
    `${'echo $('.repeat(40)}ls${')'.repeat(40)}`,
    `${'env '.repeat(40)}ls`,
  ]
  for (const line of lines) expect((await judge(line)).reason.en).toContain('too long or too deeply nested')
})

describe('package scripts', () => {
  const manifest = (scripts, more = {}) => JSON.stringify({ scripts, ...more })
  const files = {
    'package.json': `\uFEFF${manifest(
      {
        test: 'vitest run',
        list: 'ls',
        clean: 'rm -rf dist',
        build: 'npm run clean && tsc',
        prelint: 'chmod +x lint.sh',
        lint: 'eslint .',
        postformat: 'git push -f',
        format: 'prettier .',
        show: 'cat .env',
        remove: 'rm',
        loop: 'npm run loop',
        all: 'run-s test cle*',
        both: 'concurrently "npm:test" "npm:clean"',
        postinstall: 'sudo true',
      },
      { workspaces: ['apps/*'] },
    )}`,
    'apps/web/package.json': manifest({ test: 'rm -rf coverage', clean: 'echo clean' }, { name: 'web' }),
    'apps/api/package.json': manifest({ test: 'node --test' }, { name: 'api' }),
    'broken/package.json': '{',
    'src/a.ts': '',
  }

  test('are judged with their hooks, arguments and workspaces', async () => {
    const rows = rowsOf({
      ask: [
        'npm test',
        'npm run list',
        'npm run loop',
        'npm run missing',
        'npm run remove a.txt',
        'npm install stripe',
        'npm ci --ignore-scripts',
        'npm test -w api',
        'cd apps/web && npm run clean',
        'cd broken && npm test',
        'npm run constructor',
        'yarn add rimraf',
      ],
      forced: [
        'npm run clean',
        'npm run-script build',
        'npm -s run lint',
        'npm run --silent format',
        'pnpm clean',
        'yarn build',
        'bun run clean',
        'node --run clean',
        'npm run remove -- -rf dist',
        'yarn remove -rf dist',
        'npm run all',
        'npm run both',
        'npm install',
        'yarn',
        'npm test -w web',
        'npm test --workspaces',
        'npm --prefix apps/web test',
        'pnpm --filter web test',
        'pnpm -r test',
        'yarn workspace web test',
        'cd apps/web && npm t',
        'cd src && npm run clean',
        'npm run $NAME',
        'pnpm rimraf dist',
      ],
      deny: ['npm run show', 'npm run remove .env'],
    })
    expect(await misjudged(judgeIn(files), rows)).toEqual([])
  })

  test('are named in the reason', async () => {
    expect((await judgeIn(files)('npm run build')).reason.en).toMatch(/script "clean": It deletes folders/)
  })
})

test.each([
  ['git stash && git checkout main 2>&1 | tail -3', true],
  ['cd src && git pull', true],
  ['git checkout main && node a.js', false],
  ['git checkout main > out.txt', false],
  ['git checkout $(node a.js)', false],
  ['git -c core.fsmonitor=./a.sh checkout main', false],
  ['PATH=. git checkout main', false],
  ['./git checkout main', false],
  ['git apply a.patch', false],
  ['git rebase -x ./a.sh main', false],
  ['ls', false],
])('%s is plain git: %s', async (command, plain) => {
  expect((await judgeIn()(command)).plainGit).toBe(plain)
})

test('a command that stays running is never auto', async () => {
  expect(await judgeIn()('tail -f app.log', { lasting: true })).toMatchObject({
    verdict: 'ask',
    granted: false,
  })
})

test.runIf(process.platform === 'linux')(
  "the sandbox's private /tmp is not outside the project",
  async () => {
    const space = workspace()
    const { permissions } = space.open().project
    const rows = rowsOf({
      auto: ['cat /tmp/out.log', 'ls /tmp'],
      ask: ['npm test > /tmp/out.log', 'cp a.txt /tmp/', 'mkdir -p /tmp/a/b', 'cd /tmp && touch a.txt'],
      forced: [
        'echo a > /tmp/../etc/a',
        'echo a > /tmpfs/a',
        'cp a.txt ../../b',
        `touch ${space.root}/beside`,
      ],
      deny: ['cp .env /tmp/a', 'echo A=1 > /tmp/.env'],
    })
    expect(await misjudged((command) => permissions.judge([{ kind: 'command', command }]), rows)).toEqual([])
    // The file tools work on the real one.
    expect((await permissions.judge([{ kind: 'write', path: '/tmp/a.txt' }])).verdict).toBe('forced')
  },
)

test('a branch is told from a file by the repository and the disk, not by a dot in its name', async () => {
  const space = workspace({ 'src/a.ts': '', 'docs/a.md': '', Makefile: '' })
  space.git('init', '-q')
  space.git('commit', '-qm', 'Start', '--allow-empty')
  space.git('branch', 'next.js')
  space.git('pack-refs', '--all')
  for (const name of ['docs', 'fix/token.js']) space.git('branch', name)
  space.git('update-ref', 'refs/remotes/origin/vue.js', 'HEAD')
  const { permissions } = space.open().project
  const checkouts = (names) => names.split(' ').map((name) => `git checkout ${name}`)
  const rows = rowsOf({
    auto: ['git diff fix/token.js'],
    ask: checkouts('feature/next.js next.js docs fix/token.js vue.js origin/vue.js'),
    forced: checkouts('src/a.ts src Makefile src/deleted.ts deleted.md'),
    deny: checkouts('.env lib/token.js'),
  })
  expect(await misjudged((command) => permissions.judge([{ kind: 'command', command }]), rows)).toEqual([])
})

test('a refused wildcard is named as it was typed, and is not offered for renaming', async () => {
  const judge = judgeIn()
  expect((await judge('cat .env.loc*l')).reason.en).toMatch(/^\.env\.loc\*l is sealed/)
  const source = await judge('cat src/*token.ts')
  expect(source.reason.en).toMatch(/^src\/\*token\.ts is sealed/)
  expect(source.sealedSource).toBeUndefined()
})
