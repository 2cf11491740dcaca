// `npm run bench` runs every benchmark; `npm run bench -- NAME [its options]` runs one.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'

const BENCHMARKS = ['agents', 'search', 'secret-files', 'scrubber', 'broker', 'checkpoints', 'chat', 'worker']

const [named, ...options] = process.argv.slice(2)
if (named && !BENCHMARKS.includes(named)) {
  console.error(`There is no benchmark called ${named}. There are: ${BENCHMARKS.join(', ')}.`)
  process.exit(2)
}
for (const name of named ? [named] : BENCHMARKS) {
  console.log(`\n# ${name}`)
  const { status } = spawnSync(process.execPath, [join(import.meta.dirname, `${name}.ts`), ...options], {
    stdio: 'inherit',
  })
  if (status !== 0) process.exitCode = 1
}
