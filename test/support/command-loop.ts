// Runs the commands that it is given in the current folder's sandbox, over and over, until it is ended.
import { Cofre } from './load-core.js'

const cofre = new Cofre(process.env)
const ending = new AbortController()
process.on('SIGTERM', () => ending.abort())

for (let turn = 0; !ending.signal.aborted; turn++) {
  const [access, command] = JSON.parse(process.argv[2 + (turn % (process.argv.length - 2))])
  const running = await cofre.project('.').sandbox.start({ command, access, onOutput() {} })
  process.stdout.write('started\n')
  await running.exited
}
await cofre.close()
