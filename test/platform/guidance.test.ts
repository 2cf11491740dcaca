import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { packageRoot } from '../../desktop/core/base/installation.ts'
import { guidance } from '../../desktop/core/platform/guidance.ts'
import { newPage } from '../support/browser.ts'
import { cofre, runAgent } from '../support/cli.ts'
import { envOf, sharedPlatform, webAuth } from '../support/platform.ts'
import { workspace } from '../support/workspace.ts'

const platform = sharedPlatform()

/** The files that a piece of guidance tells the model to write, by path. */
const filesIn = (text) =>
  Object.fromEntries(
    [...text.matchAll(/^(\S+):\n```\w+\n(.*?)\n```/gms)].map(([, path, code]) => [path, code]),
  )

/** All of the app that is not the guidance's. */
const APP = {
  'package.json': JSON.stringify({ type: 'module', devDependencies: { vite: '*', typescript: '*' } }),
  'index.html': `<!doctype html><link rel="icon" href="data:,"><button>Sign up</button><output></output>
    <script type="module" src="/src/main.ts"></script>`,
  'src/main.ts': `import { createUserWithEmailAndPassword } from 'firebase/auth'
    import { auth } from './firebase'
    document.querySelector('button').onclick = () =>
      createUserWithEmailAndPassword(auth, 'ana@example.com', 'correct horse')
    auth.onAuthStateChanged(async (user) => {
      if (!user) return
      const reply = await fetch('/me', { headers: { Authorization: 'Bearer ' + (await user.getIdToken()) } })
      document.querySelector('output').textContent = await reply.text()
    })`,
  'server/main.ts': `import { readFileSync } from 'node:fs'
    import { createServer } from 'node:http'
    import { currentUser } from './current-user.ts'
    const server = createServer(async ({ url, headers }, response) => {
      if (url === '/') return response.setHeader('content-type', 'text/html').end(readFileSync('dist/index.html'))
      if (url !== '/me') return response.setHeader('content-type', 'text/javascript').end(readFileSync('dist' + url))
      const user = await currentUser(headers.authorization)
      response.writeHead(user ? 200 : 401).end(user && 'Hello, ' + user.email)
    }).listen(0, '127.0.0.1', () => console.log('http://127.0.0.1:' + server.address().port))`,
}

test('an app made from the guidance signs a user up, and its server turns other tenants away', async () => {
  const space = workspace(APP)
  const call = { tool: 'provision_auth', args: { provider: 'gip' } }
  const writeWhatItSays = ({ messages }) => ({
    calls: Object.entries(filesIn(messages.at(-1).content)).map(([path, content]) => ({
      tool: 'create_file',
      args: { path, content },
    })),
  })
  await runAgent(space, [call, writeWhatItSays], { env: platform.env })
  symlinkSync(join(packageRoot, 'node_modules'), join(space.project, 'node_modules'))
  await build({ root: space.project, configFile: false, logLevel: 'error' })

  const server = spawn(process.execPath, ['--env-file=.env', 'server/main.ts'], {
    cwd: space.project,
    env: { ...space.env, METADATA_SERVER_DETECTION: 'none' },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  onTestFinished(() => void server.kill())
  const url = String((await once(server.stdout, 'data'))[0]).trim()

  const page = await newPage()
  await page.goto(url)
  await page.getByRole('button').click()
  await page.getByText('Hello, ana@example.com').waitFor()
  await page.reload()
  await page.getByText('Hello, ana@example.com').waitFor()

  // The hardest stranger: the same uid and address, in another tenant of the same Google project.
  const ana = await (await webAuth(space)).signIn('ana@example.com', 'correct horse')
  const other = workspace()
  await cofre(other, ['auth', 'setup'], { env: platform.env })
  const { emulatorUrl, projectId } = platform.config
  const tenant = `projects/${projectId}/tenants/${envOf(other).GIP_TENANT_ID}`
  await fetch(`${emulatorUrl}/identitytoolkit.googleapis.com/v1/${tenant}/accounts`, {
    method: 'POST',
    headers: { authorization: 'Bearer owner', 'content-type': 'application/json' },
    body: JSON.stringify({ localId: ana.uid, email: ana.email, password: 'other horse' }),
  })
  const stranger = await (await webAuth(other)).signIn(ana.email, 'other horse')
  expect(stranger.uid).toBe(ana.uid)

  const statusFor = async (user) => {
    const headers = user && { authorization: `Bearer ${await user.getIdToken()}` }
    return (await fetch(`${url}/me`, { headers })).status
  }
  expect([await statusFor(ana), await statusFor(stranger), await statusFor()]).toEqual([200, 401, 401])
})

test.for([
  [
    '{"dependencies": {"next": "*", "typescript": "*"}}',
    ['lib/firebase.ts', 'lib/current-user.ts'],
    'next.config',
  ],
  ['\uFEFF{"devDependencies": {"vite": "*"}}', ['src/firebase.js', 'server/current-user.js'], '--env-file'],
  [
    '{"dependencies": {"express": "*"}}',
    ['src/firebase.js', 'server/current-user.js'],
    'another bundler or none',
  ],
  ['not JSON', ['src/firebase.js', 'server/current-user.js'], 'another bundler or none'],
])('the guidance for %s names files that the agent may write', async ([manifest, paths, advice]) => {
  const space = workspace({ 'package.json': manifest })
  const text = guidance(space.project)
  expect(Object.keys(filesIn(text))).toEqual(paths)
  expect(text).toContain(advice)
  // The tests start Node with `--require`, which stops at a broken manifest in the working folder.
  space.write('package.json', '{}')
  const { stdout } = await cofre(space, ['check', 'path', ...paths])
  expect(stdout.match(/"class":"open"/g)).toHaveLength(2)
})
