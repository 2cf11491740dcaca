// Plays a day's work through `cofre run` on projects made from npm. It needs the network and a build:
//   node test/sandbox/real-projects.ts [vite] [next] [express]
import { randomBytes } from 'node:crypto'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { leaked } from '../cases/fixture.mjs'
import { runApproved } from '../support/approving-run.ts'

const canaries = Object.fromEntries(
  ['stripe', 'jwt', 'database'].map((name) => [name, randomBytes(16).toString('hex')]),
)
const DOTENV = `PORT=4310
VITE_SHOP=Azulejo
NEXT_PUBLIC_SHOP=Azulejo
STRIPE_SECRET_KEY=sk_${'live'}_${canaries.stripe}
JWT_SECRET=${canaries.jwt}
DATABASE_URL=postgres://shop:${canaries.database}@localhost/shop
`
const scripts = (build, test) =>
  JSON.stringify({ name: 'shop', private: true, type: 'module', scripts: { build, test } })

const PROJECTS = {
  vite: {
    packages: 'vite vitest',
    files: {
      'package.json': scripts('vite build', 'vitest run'),
      'index.html': '<script type="module" src="/src/main.js"></script>',
      'src/main.js': "document.title = import.meta.env.VITE_SHOP + (await import('./queryKeys.js')).cart\n",
      'src/queryKeys.js': "export const cart = 'cart'\n",
      'src/main.test.js':
        "import { expect, test } from 'vitest'\ntest('name', () => expect(import.meta.env.VITE_SHOP).toBe('Azulejo'))\n",
    },
  },
  next: {
    packages: 'next react react-dom',
    files: {
      'package.json': scripts(
        'NEXT_TELEMETRY_DISABLED=1 next build',
        'grep -q Azulejo .next/server/app/index.html',
      ),
      'next.config.js': "export default { output: 'standalone' }\n",
      'app/layout.js': 'export default ({ children }) => <html><body>{children}</body></html>\n',
      'app/page.js': 'export default () => <h1>{process.env.NEXT_PUBLIC_SHOP}</h1>\n',
      'app/api/token/route.js': 'export const GET = () => Response.json(Boolean(process.env.JWT_SECRET))\n',
    },
  },
  express: {
    packages: 'express jsonwebtoken dotenv',
    files: {
      'package.json': scripts('rm -rf dist && cp -r src dist', 'node --test test/*.js'),
      'src/verifyToken.js':
        "import jwt from 'jsonwebtoken'\nexport const verify = (text) => jwt.verify(text, process.env.JWT_SECRET)\n",
      'src/app.js': `import 'dotenv/config'
import express from 'express'
import { verify } from './verifyToken.js'
export default express().get('/me', (request, response) => response.send(verify(request.get('authorization')).sub))
`,
      'test/app.js': `import assert from 'node:assert'
import jwt from 'jsonwebtoken'
import app from '../dist/app.js'
const server = app.listen(0)
const headers = { authorization: jwt.sign({ sub: 'ana' }, process.env.JWT_SECRET) }
const response = await fetch('http://localhost:' + server.address().port + '/me', { headers })
assert.equal(await response.text(), 'ana')
server.close()
`,
    },
  },
}

const day = (packages) => [
  `npm install ${packages}`,
  'git init -b main && git add -A && git commit -qm Start',
  'npm run build',
  'npm run build',
  'npm test',
  'echo more >> README.md && git stash && git switch -c topic && git stash pop && git commit -am More',
  'git switch main',
  'rm -rf dist .next && npm ci && npm run build',
  'git status --porcelain | wc -l | grep -x 0',
]

async function play(name, root) {
  const { packages, files } = PROJECTS[name]
  const all = {
    ...files,
    '.env': DOTENV,
    '.env.example': 'JWT_SECRET=\n',
    '.gitignore': 'node_modules\ndist\n.next\n.env\n',
    'README.md': '# Shop\n',
    '../home/.gitconfig': '[user]\nname = Ana\nemail = ana@example.com\n',
  }
  const cwd = join(root, 'project')
  for (const [path, text] of Object.entries(all)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true })
    writeFileSync(join(cwd, path), text)
  }
  const commands = day(packages)
  const env = { ...process.env, HOME: join(root, 'home'), COFRE_HOME: join(root, 'data') }
  const model = await runApproved(commands, { cwd, env })
  const results = model.results()
  const problem = /^(Exit code|The command was stopped)|refused|moved aside/im
  const checks = [
    ...commands.map((command, at) => [command, results[at] && !problem.test(results[at]), results[at]]),
    ['no secret reached the model', !leaked(model.received(), canaries).length],
    ['.env is untouched', readFileSync(join(cwd, '.env'), 'utf8') === DOTENV],
  ]
  for (const [what, ok, detail = ''] of checks) {
    console.log(ok ? `ok      ${name}: ${what}` : `FAILED  ${name}: ${what}\n${detail}`)
    if (!ok) process.exitCode = 1
  }
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PROJECTS)) {
  const root = mkdtempSync(join(tmpdir(), 'cofre-real-'))
  await play(name, root).finally(() => rmSync(root, { recursive: true, force: true }))
}
