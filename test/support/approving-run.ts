import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import manifest from '../../package.json' with { type: 'json' }
import { startModel } from './model-server.ts'

const BIN = join(import.meta.dirname, '../..', manifest.bin.cofre)

/** For scripts outside vitest: has the built `cofre run` carry out commands, approving all. Gives the model. */
export async function runApproved(commands, { cwd, env }) {
  const model = await startModel(
    commands.map((command) => ({ tool: 'run_command', args: { command, timeoutSeconds: 900 } })),
  )
  const child = spawn(process.execPath, [BIN, 'run', '--json', 'Go on.'], {
    cwd,
    env: { ...env, ...model.env },
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  createInterface({ input: child.stdout }).on('line', (line) => {
    const { type, id } = JSON.parse(line)
    if (type === 'approval') child.stdin.write(`${JSON.stringify({ id, allow: true })}\n`)
  })
  await once(child, 'close')
  model.close()
  return model
}
