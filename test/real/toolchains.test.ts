// Passes small projects back and forth between a user's terminal and the agent, one for each package manager.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { onTestFinished, test } from 'vitest'
import { onPath } from '../../bin/programs.js'
import { machine } from './machine.ts'
import { play } from './play.ts'
import { agent, save, user } from './steps.ts'

/** Serves `~/served` as a crate registry or a Maven repository, and lists the requests in `~/downloads`. */
async function serve(home) {
  const server = createServer(({ url }, response) => {
    const path = join(home, 'served', url)
    appendFileSync(join(home, 'downloads'), `${url}\n`)
    if (existsSync(path)) response.end(readFileSync(path))
    else response.writeHead(404).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return `http://127.0.0.1:${server.address().port}`
}

/** The agent's command must find all that it needs in its cache. */
const cached = (command) => [user(': > ~/downloads'), agent(command), user('test ! -s ~/downloads')]

const nodeProject =
  (tool, spec, node = 'node') =>
  () => ({
    files: { 'package.json': '{ "name": "shop", "private": true }' },
    steps: [
      user(`npm install --silent --global --prefix ~/tools ${spec}`),
      user(`${tool} add is-number`),
      agent(`${tool} add is-odd && ${node} -e 'require("is-number"); require("is-odd")'`),
      user(`${tool} add ms && ${node} -e 'require("is-odd"); require("ms")'`),
      agent(`${tool} remove is-number && ${node} -e 'require("ms")'`),
      user(`rm -rf node_modules .pnp.cjs`),
      agent(`${tool} install`),
      user(`${tool} add is-even && ${node} -e 'require("is-odd")' && test ! -e .pnpm-store`),
    ],
  })

const PYTHON = '~/.local/share/uv/python/cpython-3.12.0-linux-x86_64-gnu'
const wheel = (name) => ({
  [`wheels/${name}/${name}.py`]: '',
  [`wheels/${name}/${name}-1.dist-info/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1\n`,
  [`wheels/${name}/${name}-1.dist-info/WHEEL`]:
    'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
  [`wheels/${name}/${name}-1.dist-info/RECORD`]: '',
})
const pom = (id, more) =>
  `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>${id}</artifactId>
  <version>1</version><packaging>pom</packaging>${more}</project>`

const PROJECTS = {
  pnpm10: nodeProject('pnpm', 'pnpm@10'),
  pnpm: nodeProject('pnpm', 'pnpm'),
  'pnpm-global': () => ({
    files: { 'package.json': '{ "name": "shop", "private": true }' },
    steps: [
      user(
        'npm install --silent --global --prefix ~/tools pnpm && pnpm add --global semver && pnpm add is-number',
      ),
      agent('semver 1.0.0 && pnpm add ms'),
      agent('pnpm dlx which node'),
      user('pnpm add is-odd'),
    ],
  }),
  yarn1: nodeProject('yarn', 'yarn@1'),
  yarn: nodeProject('yarn', '@yarnpkg/cli-dist', 'yarn node'),
  uv: () => ({
    files: {
      'pyproject.toml': '[project]\nname = "shop"\nversion = "1"\nrequires-python = "==3.12.*"\n',
      ...wheel('one'),
      ...wheel('two'),
    },
    steps: [
      user(
        `if command -v micromamba; then micromamba create -qy -p ${PYTHON} -c conda-forge python=3.12; else uv python install 3.12; fi`,
      ),
      user('uv venv --managed-python && touch .venv/made-by-the-user'),
      user(
        'for n in one two; do (cd wheels/$n && ../../.venv/bin/python -m zipfile -c ../$n-1-py3-none-any.whl *); done',
      ),
      user('uv add wheels/one-1-py3-none-any.whl'),
      agent(
        '.venv/bin/python -c "import one" && uv add wheels/two-1-py3-none-any.whl && uv run python -c "import two"',
      ),
      user('uv run python -c "import one, two" && rm .venv/made-by-the-user && rm -r .venv'),
      agent('uv sync'),
      user('.venv/bin/python -c "import one, two"'),
    ],
  }),
  cargo: (url) => ({
    files: {
      'Cargo.toml':
        '[package]\nname = "shop"\nedition = "2021"\n[dependencies]\nmoney = { version = "1", registry = "own" }\n',
      '.cargo/config.toml': `[registries.own]\nindex = "sparse+${url}/"\n`,
      'src/main.rs': 'fn main() { money::pay() }\n',
      '../../served/config.json': `{ "dl": "${url}/{crate}.crate" }`,
      '../../served/money-1.0.0/Cargo.toml': '[package]\nname = "money"\nversion = "1.0.0"\n',
      '../../served/money-1.0.0/src/lib.rs': 'pub fn pay() {}\n',
    },
    steps: [
      user(`cd ~/served && tar czf money.crate money-1.0.0 && mkdir -p mo/ne && sum=$(sha256sum money.crate | cut -c-64) &&
        echo '{"name":"money","vers":"1.0.0","deps":[],"features":{},"cksum":"'$sum'"}' > mo/ne/money`),
      user('cargo run'),
      agent('cargo run'),
      ...cached('echo >> src/main.rs && cargo run'),
      user('cargo run --locked --offline'),
    ],
  }),
  maven: (url) => ({
    files: {
      'pom.xml': pom(
        'shop',
        `<parent><groupId>shop</groupId><artifactId>parent</artifactId><version>1</version><relativePath/></parent>
        <repositories><repository><id>central</id><url>${url}</url></repository></repositories>`,
      ),
      '../../served/shop/parent/1/parent-1.pom': pom('parent', ''),
    },
    steps: [
      agent('mvn -q validate'),
      ...cached('mvn -q validate'),
      user('test ! -e ~/.m2/repository && MAVEN_OPTS=-Duser.home=$HOME mvn -q validate'),
      ...cached('mvn -q --offline validate'),
    ],
  }),
}

/** The programs that the machine must have already. */
const NEEDS = { uv: 'uv', cargo: 'cargo', maven: 'mvn' }

for (const [name, project] of Object.entries(PROJECTS)) {
  test.skipIf(NEEDS[name] && !onPath(NEEDS[name]))(name, async () => {
    const own = machine(name)
    const { env } = own
    // The toolchain itself, since rustup looks for it in the home folder.
    if (name === 'cargo')
      env.PATH = `${String(execFileSync('rustc', ['--print', 'sysroot'])).trim()}/bin:${env.PATH}`
    env[name === 'yarn1' ? 'YARN_REGISTRY' : 'YARN_NPM_REGISTRY_SERVER'] = String(
      execFileSync('npm', ['config', 'get', 'registry'], { env }),
    ).trim()
    const { files, steps } = project(await serve(own.home))
    await play(own, [save(files), ...steps])
  })
}
