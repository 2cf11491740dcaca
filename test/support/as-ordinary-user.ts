// Runs the commands that it is given in the current folder's sandbox, as a user who is not root.
import { execFileSync } from 'node:child_process'
import { dirname } from 'node:path'
import { Cofre } from './load-core.js'

const NOBODY = 65534

async function run(commands) {
  const cofre = new Cofre(process.env)
  for (const command of commands) {
    const onOutput = (text) => process.stdout.write(text)
    await (
      await cofre.project('.').sandbox.start({ command, access: 'work', onOutput })
    ).exited
  }
  await cofre.close()
}

if (process.getuid() === 0) {
  // The checkout may be closed to other users, so all the code is loaded first.
  await run(['true'])
  execFileSync('chown', ['-hR', `${NOBODY}:${NOBODY}`, dirname(process.cwd())])
  process.setgroups([])
  process.setgid(NOBODY)
  process.setuid(NOBODY)
}
await run(process.argv.slice(2))
