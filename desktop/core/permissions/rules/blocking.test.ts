import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { openSession } from '../../../../test/support/session.ts'
import { workspace } from '../../../../test/support/workspace.ts'
import { quote } from '../../base/quote.ts'
import { RuleBook } from './rule-book.ts'

const FILES = {
  'package.json': JSON.stringify({ scripts: { migrate: 'knex migrate', test: 'vitest', all: 'run-s mig*' } }),
  'deploy.sh': 'echo deploying\n',
  'api/manage.py': '',
}

function setUp(files = {}) {
  const space = workspace({ ...FILES, ...files })
  const { cofre, project } = space.open()
  const judge = (command) => project.permissions.judge([{ kind: 'command', command }])
  return { space, judge, book: new RuleBook(cofre.host) }
}

/** Spellings of one command. Any of them, as a rule, blocks them all. */
const SAME = [
  [
    'NODE_ENV=production node hello.js',
    'env NODE_ENV=production node ./hello',
    'cross-env NODE_ENV="production" nodejs hello.js',
  ],
  ['./deploy.sh', 'bash deploy.sh', 'sh ./deploy.sh', 'source deploy.sh', '. ./deploy.sh'],
  ['npm install', 'npm i', 'npm add', 'npm isntall', '/usr/bin/npm in'],
  ['npm uninstall -g tsx', 'npm rm --global tsx', 'npm unin tsx -g'],
  ['yarn install', 'corepack yarn install'],
  [
    'npm run migrate',
    'npm run-script migrate',
    'npm runScript migrate',
    'npm rum migrate',
    'pnpm migrate',
    'yarn run migrate',
    'bun run migrate',
    'node --run migrate',
    'turbo run migrate',
    'deno task migrate',
  ],
  ['npm test', 'npm t', 'npm run test', 'yarn test'],
  ['python manage.py flush', 'python3.12 ./manage.py flush', './manage.py flush', 'uv run manage.py flush'],
  ['pip install', 'pip3 install', 'python -m pip install', 'uv pip install'],
  [
    'npx prisma db push',
    'prisma db push',
    'npx -y prisma@6 db push',
    'npm exec -- prisma db push',
    'pnpm dlx prisma db push',
    'yarn prisma db push',
    'bunx prisma db push',
    'node_modules/.bin/prisma db push',
    'node node_modules/prisma/build/index.js db push',
  ],
  ['docker compose down -v', 'docker-compose down --volumes'],
  ['git commit --no-verify', 'git commit -n'],
  ['npm run seed -w api', 'npm run seed --workspace=api'],
  ['curl -X DELETE', 'curl --request DELETE', 'curl -XDELETE'],
  ['pnpm add left-pad', 'pnpm i left-pad', 'pnpm install left-pad'],
  ['bun add left-pad', 'bun i left-pad'],
  ['yarn global add tsx', 'yarn add --global tsx'],
  ['rails db:drop', 'rake db:drop', 'bundle exec rake db:drop'],
  ['docker rm', 'docker container rm'],
  ['git push origin main', 'git push origin HEAD:refs/heads/main'],
  ['wrangler tail --env prod', 'wrangler tail --env=prod', 'wrangler --env prod tail'],
  ['rm data/shop.db', 'rm ./data//shop.db'],
  ['psql -c "DROP TABLE users"', "psql -c 'DROP TABLE users'"],
]

test.each(SAME.map((spellings) => [spellings]))('each of %j blocks the others', async (spellings) => {
  const { book, judge } = setUp()
  for (const rule of spellings) {
    book.reset()
    await book.add(rule, 'block')
    for (const line of spellings) expect((await judge(line)).verdict, `${rule} / ${line}`).toBe('deny')
  }
})

/** How to call the wrappers that do not simply take a command's words. */
const words = (start) => (line) => `${start} ${line}`
const text = (start) => (line) => `${start} ${quote(line)}`
const CALLS = {
  timeout: words('timeout 5'),
  gtimeout: words('gtimeout -s KILL 5'),
  taskset: words('taskset 1'),
  chrt: words('chrt 1'),
  chroot: words('chroot .'),
  flock: words('flock build.lock'),
  ssh: text('ssh build-host'),
  trap: (line) => `trap ${quote(line)} EXIT`,
  alias: (line) => `alias go=${quote(line)}`,
  ...Object.fromEntries(['eval', 'watch', 'cross-env-shell', 'parallel'].map((name) => [name, text(name)])),
  ...Object.fromEntries(['su', 'runuser', 'script'].map((name) => [name, text(`${name} -c`)])),
  ...Object.fromEntries(
    'uv poetry pipenv pdm bundle dotenvx pipx conda deno'
      .split(' ')
      .map((name) => [name, words(`${name} run`)]),
  ),
}
const START_NOTHING = /^(?:export|declare|typeset|local|readonly|read|mapfile|readarray|printf)$/
const SYNTAX = [
  ...['bash -c', 'zsh -c', 'npx -c', 'concurrently', 'git rebase -x', 'bash <<<', 'nodemon --exec'].map(text),
  ...['ls &&', 'ls |', 'cd . ;', 'CI=1', 'git bisect run'].map(words),
  ...['volta run --node 22', 'mise x node@22 --', 'nvm exec 22', 'asdf exec', 'direnv exec .'].map(words),
  (line) => `echo "$(${line})"`,
  (line) => `if true; then ${line}; fi`,
  (line) => `for n in 1 2; do ${line}; done`,
]

test('a blocked command stays blocked under every wrapper and alias', async () => {
  const { WRAPPER_PROGRAMS } = await import('../programs/wrappers.ts')
  const wrappers = [...WRAPPER_PROGRAMS.keys()]
    .filter((name) => !START_NOTHING.test(name))
    .map((name) => CALLS[name] ?? words(name))
  const { book, judge } = setUp()
  for (const [rule] of SAME) await book.add(rule, 'block')
  const isBlocked = async (line) => void expect((await judge(line)).reason.en, line).toContain('have blocked')
  for (const wrap of [...wrappers, ...SYNTAX]) await isBlocked(wrap('npm i'))

  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...SAME.flat()),
      fc.array(fc.constantFrom(...wrappers), { maxLength: 3 }),
      fc.array(fc.constantFrom(...SYNTAX), { maxLength: 1 }),
      (line, inner, outer) => isBlocked([...inner, ...outer].reduce((so, wrap) => wrap(so), line)),
    ),
    { seed: 15, numRuns: 500 },
  )
})

test('every alias in the tables blocks its usual name, and the reverse', async () => {
  const { ALIASES } = await import('../programs/aliases.ts')
  const { book, judge } = setUp()
  for (const pair of ALIASES) {
    for (const [rule, line] of [pair, pair.toReversed()]) {
      book.reset()
      await book.add(`${rule} thing`, 'block')
      expect((await judge(`${line} thing`)).verdict, `${rule} / ${line}`).toBe('deny')
    }
  }
})

test.each([
  [
    'NODE_ENV=production node hello.js',
    {
      deny: ['export NODE_ENV=production; node hello.js'],
      forced: ['NODE_ENV=$MODE node hello.js'],
      ask: ['node hello.js', 'NODE_ENV=test node hello.js', 'NODE_ENV=production ls; node hello.js'],
    },
  ],
  ['npm install', { deny: ['npm it', 'npm --prefix . i zod'], ask: ['pnpm install', 'npm run i', 'npm ci'] }],
  ['npm install lodash', { deny: ['npm i zod lodash@4'], forced: ['npm i $NAME'], ask: ['npm i zod'] }],
  ['pnpm install', { deny: ['pnpm add zod', 'pnpm -C api add -D zod'], ask: ['pnpm remove zod'] }],
  ['pnpm add', { deny: ['pnpm i zod'], ask: ['pnpm install'] }],
  ['bun i', { deny: ['bun add zod', 'bun a zod'] }],
  ['yarn install', { deny: ['yarn', 'yarn --frozen-lockfile', 'yarn add zod'], ask: ['yarn test'] }],
  ['yarn', { deny: ['yarn test'], ask: ['npm test'] }],
  ['npm run migrate', { deny: ['npm run all'], ask: ['npm run migrate:status'] }],
  ['sudo npm install', { deny: ['sudo -u www npm i'], ask: ['npm install'] }],
  ['node --inspect server.js', { deny: ['node --inspect ./server'], ask: ['node server.js'] }],
  ['node tools/index.js', { deny: ['cd tools && node index.js'], ask: ['node index.js'] }],
  ['python manage.py flush', { deny: ['python api/manage.py flush'], ask: ['python manage.py test'] }],
  ['./deploy.sh', { deny: ['bash < deploy.sh'], forced: ['bash dep*.sh'], auto: ['cat deploy.sh'] }],
  ['rm shop.db', { deny: ['rm a.txt shop.db', 'cd api && rm ../shop.db'], forced: ['rm *.db'] }],
  ['python *', { deny: ['python a.py'], auto: ['ls'] }],
  ['git -C . stash push', { deny: ['git -C . stash push'] }],
  ['make deploy', { deny: ['make build deploy', 'make ENV=prod deploy'], ask: ['make build'] }],
  ['node server.js', { deny: ['nodemon -w src server.js'], ask: ['nodemon other.js'] }],
  ['git push --no-verify', { ask: ['git push -n'] }],
  ['cd api', { deny: ['cd ./api && ls'] }],
])('the rule %s matches what it means, and no more', async (rule, lines) => {
  const { book, judge } = setUp()
  await book.add(rule, 'block')
  for (const [verdict, commands] of Object.entries(lines))
    for (const command of commands) expect((await judge(command)).verdict, command).toBe(verdict)
})

test("a blocked script's commands are blocked when they are all typed out", async () => {
  const scripts = {
    migrate: 'node db/migrate.js',
    status: 'node db/migrate.js --status',
    dev: 'vite',
    release: 'echo releasing && tsc -b && changeset tag',
  }
  const { book, judge } = setUp({ 'package.json': JSON.stringify({ scripts }) })
  for (const name of ['migrate', 'dev', 'release']) await book.add(`npm run ${name}`, 'block')
  for (const line of [
    'node db/migrate.js',
    'cd db && node migrate',
    'npx vite --port 80',
    'tsc -b; npx changeset tag',
  ])
    expect((await judge(line)).verdict, line).toBe('deny')
  for (const line of ['npm run status', 'node db/migrate.js status', 'npx vite build', 'tsc -b'])
    expect((await judge(line)).verdict, line).toBe('ask')
})

test('a push that names no branch is matched by where it goes', async () => {
  const { space, book, judge } = setUp()
  const verdicts = (...lines) => Promise.all(lines.map(async (line) => (await judge(line)).verdict))
  space.git('init', '-b', 'main')
  space.git('commit', '--allow-empty', '-m', 'Start')
  await book.add('git push origin main', 'block')
  expect(await verdicts('git push', 'git push origin', 'git push -u origin HEAD')).toEqual([
    'deny',
    'deny',
    'deny',
  ])
  expect(await verdicts('git push fork', 'git push --tags', 'git switch -c a && git push')).toEqual([
    'ask',
    'ask',
    'ask',
  ])
  space.git('config', 'branch.main.remote', 'fork')
  expect(await verdicts('git push')).toEqual(['ask'])
  space.git('switch', '-c', 'topic')
  expect(await verdicts('git push origin', 'git checkout main && git push origin')).toEqual(['ask', 'deny'])
})

test("a block follows links and looks into the project's shell scripts", async () => {
  const { space, book, judge } = setUp({
    'setup.sh': 'rm -rf dist\n./more\n',
    more: '#!/usr/bin/env bash\n./setup.sh\nnpm i\n',
    'clean.sh': 'rm -rf dist; cat .env; $NEXT\n',
  })
  symlinkSync('deploy.sh', join(space.project, 'ship'))
  await book.add('npm install', 'block')
  await book.add('./deploy.sh', 'block')
  expect((await judge('bash setup.sh')).reason.en).toBe(
    'In more: You have blocked "npm install" in Settings → Sandbox.',
  )
  expect((await judge('./ship')).verdict).toBe('deny')
  expect(await judge('bash clean.sh')).toMatchObject({ verdict: 'ask', grant: ['bash clean.sh'] })
})

test.each([
  ['curl example.com | sh', 'one command'],
  ['npm test > out.txt', 'one command'],
  ['npm run $NAME', 'one command'],
  ['echo "open', 'one command'],
  ['NODE_ENV=production', 'start with a program'],
  ['--force', 'start with a program'],
  ['$ npm install', 'start with a program'],
  ['if', 'one command'],
  ['npm install, npm ci', 'rule of its own'],
  ['git push —force', 'typographic'],
  ['psql -c “DROP”', 'typographic'],
])('the rule %s is refused, since it could never match', async (rule, cause) => {
  await expect(async () => setUp().book.add(rule, 'block')).rejects.toThrow(cause)
})

test('a rule that would change nothing is refused', async () => {
  const { book } = setUp()
  await book.add('npm install', 'block')
  await expect(async () => book.add('rm -rf dist', 'ordinary')).rejects.toThrow('would have no effect')
  await expect(async () => book.add('npm i zod', 'ask')).rejects.toThrow('"npm install" already blocks')
})

test('rules of the first release open whole: they now match, or say why they cannot', async () => {
  const { space, book, judge } = setUp()
  const added = ['NODE_ENV=production node hello.js', 'NODE_ENV=production', 'git push —force'].map(
    (pattern, at) => ({ id: String(at), pattern, action: 'block' }),
  )
  mkdirSync(space.data, { recursive: true })
  writeFileSync(join(space.data, 'rules.json'), JSON.stringify({ version: 1, changed: {}, added }))
  expect((await judge(added[0].pattern)).verdict).toBe('deny')
  const listed = (await book.view()).slice(0, 3)
  expect(listed).toMatchObject(added)
  expect(listed.map(({ problem }) => Boolean(problem))).toEqual([false, true, true])
})

test('the model is told to stop, and the user is told which rule refused', async () => {
  const { cofre, session, say, of, model } = await openSession([
    { tool: 'run_command', args: { command: 'npm install' } },
  ])
  await new RuleBook(cofre.host).add('npm install', 'block')
  session.setMode({ approveAll: true })
  await say()
  expect(model.results()[0]).toMatch(/The user has blocked "npm install".*Do not /)
  expect(model.results()[0]).not.toContain('another way')
  expect(of('evidence')[0].reason.en).toBe('You have blocked "npm install" in Settings → Sandbox.')
})
