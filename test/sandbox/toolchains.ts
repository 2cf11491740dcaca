// Passes projects back and forth between a user's terminal and the agent. It needs the network, a build, and
// uv, cargo and mvn on PATH:
//   node test/sandbox/toolchains.ts [pnpm10] [pnpm] [pnpm-global] [yarn1] [yarn] [uv] [cargo] [maven]
import { exec } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { runApproved } from '../support/approving-run.ts'

/** Serves `~/served` as a crate registry or a Maven repository. */
async function serve(home) {
  const server = createServer(({ url }, response) => {
    const path = join(home, 'served', url)
    server.requests++
    if (existsSync(path)) response.end(readFileSync(path))
    else response.writeHead(404).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return Object.assign(server, { requests: 0, url: `http://127.0.0.1:${server.address().port}` })
}

const user = (command) => ({ who: 'user', command })
const agent = (command) => ({ who: 'agent', command })
/** The agent's command must find all that it needs in its cache. */
const cached = (command) => ({ who: 'agent', command, downloads: 0 })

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
      cached('echo >> src/main.rs && cargo run'),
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
      cached('mvn -q validate'),
      user('test ! -e ~/.m2/repository && MAVEN_OPTS=-Duser.home=$HOME mvn -q validate'),
      cached('mvn -q --offline validate'),
    ],
  }),
}

/** Gives what went wrong, if anything did. */
async function take({ who, command }, options) {
  if (who === 'user') {
    const failure = ({ stdout, stderr }) => `${stdout}${stderr}It failed.`
    return promisify(exec)(command, { ...options, shell: 'bash' }).then(() => '', failure)
  }
  const [result = 'No result.'] = (await runApproved([command], options)).results()
  return /^(Exit code|The command was stopped|Refused|No result)/m.test(result) ? result : ''
}

async function play(name, root) {
  const home = join(root, 'home')
  const cwd = join(home, 'code/shop')
  const server = await serve(home)
  const { files, steps } = PROJECTS[name](server.url)
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true })
    writeFileSync(join(cwd, path), text)
  }
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([key]) => !/^(XDG_|CARGO_HOME|CI$)/.test(key))),
    HOME: home,
    COFRE_HOME: join(root, 'data'),
    PATH: `${home}/tools/bin:${home}/.local/share/pnpm/bin:${process.env.PATH}`,
    // The toolchain itself, since rustup looks for it in the home folder.
    ...(name === 'cargo' && { PATH: `${await rustBin()}:${process.env.PATH}` }),
    YARN_REGISTRY: name === 'yarn1' ? 'https://registry.npmjs.org' : undefined,
    YARN_NPM_REGISTRY_SERVER: 'https://registry.npmjs.org',
  }
  for (const step of steps) {
    server.requests = 0
    const failure =
      (await take(step, { cwd, env })) || (server.requests > step.downloads ? 'It downloaded again.' : '')
    console.log(`${failure ? 'FAILED' : 'ok    '}  ${name}, ${step.who}: ${step.command.split('\n')[0]}`)
    if (!failure) continue
    console.log(failure)
    process.exitCode = 1
    break
  }
  server.close()
}

const rustBin = async () => `${(await promisify(exec)('rustc --print sysroot')).stdout.trim()}/bin`

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PROJECTS)) {
  const root = mkdtempSync(join(tmpdir(), 'cofre-toolchain-'))
  await play(name, root).finally(() => rmSync(root, { recursive: true, force: true }))
}
