// What looking for secret files adds to the index: `npm run bench -- secret-files [number of source files]`.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { FileIndex } from '../../desktop/core/files/file-index.ts'
import { ContentInspector } from '../../desktop/core/secrets/content/inspector.ts'
import { canary } from '../support/canary.ts'
import { median } from './agents/measure.ts'

const FILES = Number(process.argv[2] ?? 10_000)
const RUNS = 5

const root = mkdtempSync(join(tmpdir(), 'cofre-bench-'))
const source = 'export const total = (items) => items.reduce((sum, item) => sum + item.price, 0)\n'.repeat(40)
const settings = JSON.stringify({ name: 'shop', private: true, scripts: { test: 'vitest' }, keywords: [] })
for (let n = 0; n < FILES; n++) {
  const folder = join(root, `packages/p${Math.floor(n / 1000)}/src/m${Math.floor(n / 25)}`)
  if (n % 25 === 0) {
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'package.json'), settings)
  }
  writeFileSync(join(folder, `module${n}.ts`), source)
}
writeFileSync(join(root, 'database.yml'), `password: ${canary(1)}\n`)

async function time(index) {
  const start = performance.now()
  await index.complete()
  return performance.now() - start
}

try {
  const times = { names: { first: [], later: [] }, content: { first: [], later: [] } }
  for (let run = 0; run < RUNS; run++) {
    for (const [by, { first, later }] of Object.entries(times)) {
      const inspector = by === 'content' ? new ContentInspector({}) : undefined
      const index = new FileIndex({ home: join(root, 'data') }, { root }, { inspector })
      first.push(await time(index))
      later.push(await time(index))
      index.close()
    }
  }
  const row = ({ first, later }) => ({
    'first look of the process, ms': Math.round(first[0]),
    'first look, median, ms': Math.round(median(first)),
    'later looks, ms': Number(median(later).toFixed(2)),
  })
  console.log(`${FILES} source files, and a settings file for every 25`)
  console.table({ 'by name alone': row(times.names), 'by content too': row(times.content) })
} finally {
  rmSync(root, { recursive: true })
}
