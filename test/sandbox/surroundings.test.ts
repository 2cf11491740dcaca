import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { sandboxStatus } from '../../desktop/core/sandbox/process/status.ts'
import { canary, commitAll, openSandbox, put } from '../support/sandbox.ts'
import { workspace } from '../support/workspace.ts'

const SECRET = canary()

async function listen(...where) {
  const server = createServer((socket) => socket.on('error', () => {}).end())
  onTestFinished(() => server.close())
  await once(server.listen(...where), 'listening')
  return server
}

const connect = (...where) =>
  `node -e 'net.connect(...${JSON.stringify(where)}).on("connect", () => console.log("reached")).on("error", () => console.log("refused"))'`

test('the home folder holds the toolchains on the login PATH, and no more', async () => {
  const space = workspace()
  const at = (path) => join(space.home, path)
  const script = (path, text) => put(at(path), `#!/bin/sh\n${text}\n`, 0o755)
  script('.nvm/versions/node/v9/lib/node_modules/one/cli', 'echo one')
  mkdirSync(at('.nvm/versions/node/v9/bin'))
  symlinkSync('../lib/node_modules/one/cli', at('.nvm/versions/node/v9/bin/one'))
  script('.pyenv/versions/3/two', 'echo two')
  script('.pyenv/shims/two', 'exec ~/.pyenv/versions/3/two')
  script('.cargo/bin/three', 'echo three')
  script('.local/share/pipx/venvs/four/bin/four', 'echo four')
  put(at('.local/bin/api_token.txt'), SECRET)
  symlinkSync(at('.local/share/pipx/venvs/four/bin/four'), at('.local/bin/four'))
  script('code/other/bin/five', 'echo five')
  const hidden = [
    '.cargo/credentials.toml',
    '.local/share/app/data',
    '.bash_history',
    'code/other/.env',
    '../sibling/a',
  ]
  for (const path of hidden) put(at(path), SECRET)
  put(
    at('.profile'),
    'PATH=~:~/.nvm/versions/node/v9/bin:~/.pyenv/shims:~/.cargo/bin:~/.local/bin:~/code/other/bin:$PATH\n',
  )
  const { sh } = openSandbox(space)
  expect(await sh('one; two; three; four; five')).toBe('one\ntwo\nthree\nfour\nfive\n')
  expect(await sh(`grep -rs ${SECRET} ${space.root}; ls ${space.data}`)).toMatch(/^ls: .*No such file.*\n$/)
})

test('registry, proxy and certificate settings arrive without their logins', async () => {
  const space = workspace()
  put(
    join(space.home, '.npmrc'),
    `registry=https://ana:${SECRET}@npm.example.com/\n//npm.example.com/:_authToken=${SECRET}\n`,
  )
  put(join(space.home, 'corp/ca.pem'), 'the certificate\n')
  const env = {
    HTTPS_PROXY: `http://ana:${SECRET}@proxy.example.com:8080`,
    CURL_CA_BUNDLE: join(space.home, 'corp/ca.pem'),
    HARMLESS_LOOKING: SECRET,
  }
  const output = await openSandbox(space, { env }).sh('cat ~/.npmrc $CURL_CA_BUNDLE /proc/*/environ')
  expect(output).toContain('registry=https://npm.example.com/\nthe certificate\n')
  expect(output).toContain('HTTPS_PROXY=http://proxy.example.com:8080')
  expect(output).not.toContain(SECRET)
})

test('packages above the project are found, and nothing else there', async () => {
  const space = workspace()
  put(join(space.root, 'node_modules/one/index.js'), 'module.exports = "one"')
  expect(await openSandbox(space).sh(`node -p 'require("one")'; ls ..`)).toBe(
    'one\nhome\nnode_modules\nproject\n',
  )
})

test("the home folder lasts, and is the project's own", async () => {
  const space = workspace()
  put(join(space.home, '.m2/theirs'), '')
  put(join(space.home, '.cargo/bin/tool'), '', 0o755)
  const env = { PATH: `${space.home}/.cargo/bin:${space.env.PATH}` }
  const fill = 'mkdir ~/.m2 ~/.cargo/registry; touch ~/.m2/ours ~/.cargo/bin/planted; mv ~/.cargo ~/moved'
  expect(await openSandbox(space, { env }).sh(fill)).toMatch(/^touch: .*Read-only.*\nmv: .*busy\n$/)
  const { sh } = openSandbox(space, { env })
  expect(await sh('cd; ls -d .m2/* .cargo/*')).toBe('.cargo/bin\n.cargo/registry\n.m2/ours\n')
  expect(readdirSync(space.home, { recursive: true }).sort()).toEqual([
    '.cargo',
    '.cargo/bin',
    '.cargo/bin/tool',
    '.m2',
    '.m2/theirs',
  ])
  await sh('echo value > ~/left', 'real')
  expect(await sh('cat ~/left')).toContain('No such file')
})

test("a link in the private home does not steer a later command's mounts", async () => {
  const space = workspace()
  await openSandbox(space).sh(`ln -s ${space.project} ~/.cargo`)
  put(join(space.home, '.cargo/bin/tool'), '#!/bin/sh\necho ran\n', 0o755)
  const env = { PATH: `${space.home}/.cargo/bin:${space.env.PATH}` }
  expect(await openSandbox(space, { env }).sh('tool')).toBe('ran\n')
  expect(readdirSync(space.project)).toEqual([])
})

test('the cache of the first release moves into the home folder', async () => {
  const { sh, project } = openSandbox(workspace())
  put(join(project.dataDir, 'sandbox/cache/pip/wheel'), 'kept')
  expect(await sh('cat ~/.cache/pip/wheel')).toBe('kept')
})

test.for(['home/.local/share/pnpm/store', 'disk/.pnpm-store'])(
  "pnpm gets a private store at the user's %s",
  async (path) => {
    const space = workspace()
    const store = join(space.root, path)
    put(join(store, 'v10/files/theirs'), '')
    space.write('node_modules/.modules.yaml', `storeDir: ${store}/v10\n`)
    const env = { PATH: `${space.home}/.local/share/pnpm:${space.env.PATH}` }
    await openSandbox(space, { env }).sh(`touch ${store}/ours`)
    expect(await openSandbox(space, { env }).sh(`cat ~/.config/pnpm/rc; ls ${store}`)).toBe(
      `store-dir=${store}\nours\n`,
    )
    expect(readdirSync(store)).toEqual(['v10'])
  },
)

test("a virtual environment's Python is shown, and no other folder that a link names", async () => {
  const space = workspace()
  const at = (path) => join(space.home, path)
  const link = (venv, prefix) => {
    space.write(`${venv}/pyvenv.cfg`, `home = ${at(prefix)}/bin\n`)
    put(at(`${prefix}/bin/python3`), `#!/bin/sh\necho ${venv}\n`, 0o755)
    mkdirSync(join(space.project, venv, 'bin'))
    symlinkSync(at(`${prefix}/bin/python3`), join(space.project, venv, 'bin/python'))
  }
  const { sh } = openSandbox(space)
  await sh('true')
  link('.venv', '.local/share/uv/python/cpython-3.13')
  link('api/venv', 'tools/python')
  link('env', 'private')
  for (const prefix of ['.local/share/uv/python/cpython-3.13', 'tools/python'])
    put(at(`${prefix}/lib/python3.13/os.py`), '')
  for (const path of ['private/lib/a', 'private/bin/a', 'tools/python/notes', 'away/a']) put(at(path), SECRET)
  symlinkSync(at('away'), at('tools/python/include'))
  const output = await sh(
    `for v in .venv api/venv env; do $v/bin/python; done; grep -Rs ${SECRET} ~; touch ~/tools/python/lib/x`,
  )
  expect(output).toMatch(/^.venv\napi\/venv\n.*No such file.*\n.*Read-only.*\n$/)
})

test('a command has no capabilities, and sees only its own processes', async () => {
  const output = await openSandbox(workspace()).sh('grep CapEff /proc/self/status; echo /proc/[0-9]*')
  expect(output).toBe('CapEff:\t0000000000000000\n/proc/1 /proc/2\n')
})

test("the host's sockets are out of reach", async () => {
  const space = workspace()
  const [path, abstract] = [join(space.root, 'agent.sock'), `\0cofre-test-${canary()}`]
  await Promise.all([listen(path), listen(abstract)])
  const { sh, cofre } = openSandbox(space, { env: { SSH_AUTH_SOCK: path } })
  expect(await sh(`echo "[$SSH_AUTH_SOCK]"; ls /run; ${connect(path)}`)).toMatch(
    /^\[\]\ncofre\n(\w+\n)?refused\n$/,
  )
  expect(await sh(connect(abstract), 'check')).toBe('refused\n')
  // Where the kernel cannot shut abstract sockets out, the status must say so.
  const admitted = (await sandboxStatus(cofre.host)).gaps.some((gap) => gap.en.includes('abstract'))
  expect(await sh(connect(abstract))).toBe(admitted ? 'reached\n' : 'refused\n')
})

test('the network is open to approved commands until the setting turns it off', async () => {
  const { sh, cofre } = openSandbox(workspace())
  const command = connect((await listen(0, '127.0.0.1')).address().port, '127.0.0.1')
  expect(await sh(command)).toBe('reached\n')
  expect(await sh(command, 'look')).toBe('refused\n')
  cofre.host.settings.update((settings) => ({ ...settings, network: false }))
  expect(await sh(command)).toBe('refused\n')
})

test('a Python that its environment reaches through a link runs, and shows no more by that path', async () => {
  const space = workspace()
  const at = (path) => join(space.root, path)
  put(at('disk/conda/bin/python3'), '#!/bin/sh\necho runs\n', 0o755)
  put(at('disk/conda/lib/python3.13/os.py'), '')
  for (const path of ['notes', 'bin/credentials.json']) put(at(`disk/conda/${path}`), SECRET)
  symlinkSync(at('disk/conda'), at('home/conda'))
  space.write('.venv/pyvenv.cfg', `home = ${at('home/conda/bin')}\n`)
  mkdirSync(join(space.project, '.venv/bin'))
  symlinkSync(at('home/conda/bin/python3'), join(space.project, '.venv/bin/python'))
  expect(await openSandbox(space).sh(`.venv/bin/python; grep -Rs ${SECRET} ~`)).toBe('runs\n')
})

test.for(['its folder', 'a link'])(
  'Cofre runs no bwrap or git that a command could have put on PATH, through %s',
  async (way) => {
    const space = commitAll(workspace({ 'a.md': '' }))
    const [ran, other] = [join(space.root, 'ran'), join(space.root, 'other')]
    const bin = join(way === 'a link' ? space.home : space.project, 'bin')
    mkdirSync(bin)
    for (const name of ['bwrap', 'git']) {
      const planted = join(space.project, 'bin', name)
      put(planted, `#!/bin/sh\necho ${name} >> ${ran}\nexec /usr/bin/${name} "$@"\n`, 0o755)
      if (way === 'a link') symlinkSync(planted, join(bin, name))
    }
    mkdirSync(other)
    // The second project's Cofre must not trust the first project either.
    for (const folder of [space.project, other]) {
      const { cofre, sh } = openSandbox(space, { folder, env: { PATH: `${bin}:${space.env.PATH}` } })
      expect(await sh('echo hi')).toBe('hi\n')
      expect((await cofre.host.git(folder, ['version'])).exitCode).toBe(0)
    }
    expect(existsSync(ran)).toBe(false)
  },
)
