// A client for the MCP conformance suite, made of the real `cofre` commands. docs/mcp.md has the line to run.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { startModel } from '../support/model-server.ts'

const root = mkdtempSync(join(tmpdir(), 'cofre-conformance-'))
const cwd = join(root, 'project')
mkdirSync(cwd)
const env = { PATH: process.env.PATH, HOME: root, COFRE_HOME: join(root, 'data'), COFRE_KEY_STORE: 'file' }
const { MCP_CONFORMANCE_SCENARIO: scenario, MCP_CONFORMANCE_CONTEXT: context = '{}' } = process.env
const {
  client_secret,
  client_id = scenario === 'auth/basic-cimd' && 'https://conformance-test.local/client-metadata.json',
} = JSON.parse(context)

async function cofre(args, onLine = () => {}, { input, more } = {}) {
  const bin = join(import.meta.dirname, '../../bin/cofre.cjs')
  const child = spawn(process.execPath, [bin, ...args], {
    cwd,
    env: { ...env, ...more },
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  if (input) child.stdin.end(input)
  createInterface({ input: child.stdout }).on('line', (line) => onLine(line, child.stdin))
  return (await once(child, 'close'))[0]
}

/** Calls every tool of the server once. Resolves to whether Cofre asked for a sign-in. */
async function callAll() {
  const model = await startModel([
    ({ tools }) => ({
      text: 'Calling.',
      calls: tools.flatMap(({ function: { name } }) =>
        name.startsWith('mcp__') ? [{ tool: name, args: { a: 2, b: 3 } }] : [],
      ),
    }),
  ])
  let wantsSignIn = false
  const onLine = (line, stdin) => {
    const { type, id } = JSON.parse(line)
    wantsSignIn ||= line.includes('cofre mcp login')
    if (type === 'approval') stdin.write(`${JSON.stringify({ id, allow: true })}\n`)
  }
  await cofre(['run', '--json', 'Go.'], onLine, { more: model.env })
  model.close()
  return wantsSignIn
}

await cofre([
  'mcp',
  'add',
  'suite',
  '--url',
  process.argv.at(-1),
  ...(client_id ? ['--client-id', client_id] : []),
])
for (let signIns = 0; (await callAll()) && signIns < 2; signIns++) {
  const login = ['mcp', 'login', 'suite', ...(client_secret ? ['--client-secret'] : [])]
  // The suite's page approves at once, and sends the browser back.
  if (await cofre(login, (line) => line.startsWith('http') && fetch(line), { input: client_secret })) break
}
rmSync(root, { recursive: true })
