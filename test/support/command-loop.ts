// Runs each `[access, command]` on its input in the current folder's sandbox, one after another.
import { createInterface } from 'node:readline'
import { Cofre } from './load-core.js'

const cofre = new Cofre(process.env)
for await (const line of createInterface({ input: process.stdin })) {
  const [access, command] = JSON.parse(line)
  const running = await cofre.project('.').sandbox.start({ command, access, onOutput() {} })
  process.stdout.write('started\n')
  await running.exited
}
await cofre.close()
