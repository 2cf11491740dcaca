// What looking for secret files adds to the index: `npm run bench -- secret-files [number of source files]`.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { FileIndex } from '../../desktop/core/files/file-index.ts'
import { ContentInspector } from '../../desktop/core/secrets/content/inspector.ts'
import { canary } from '../support/canary.ts'
import { median } from './agents/measure.ts'

const RUNS = 5

function makeProject(root, files, withSettings) {
  const source = 'export const total = (items) => items.reduce((sum, item) => sum + item.price, 0)\n'.repeat(
    40,
  )
  const settings = JSON.stringify({ name: 'shop', private: true, scripts: { test: 'vitest' }, keywords: [] })
  for (let n = 0; n < files; n++) {
    const folder = join(root, `packages/p${Math.floor(n / 1000)}/src/m${Math.floor(n / 25)}`)
    if (n % 25 === 0) {
      mkdirSync(folder, { recursive: true })
      if (withSettings) writeFileSync(join(folder, 'package.json'), settings)
    }
    writeFileSync(join(folder, `module${n}.ts`), source)
  }
  writeFileSync(join(root, 'database.yml'), `password: ${canary(1)}\n`)
}

async function look(root, by) {
  const inspector = by === 'content' ? new ContentInspector({}) : undefined
  const index = new FileIndex({ home: join(root, 'data') }, { root }, { inspector })
  // Node's type stripper goes on compiling itself on the other core, which the built Cofre does not.
  await sleep(500)
  async function time() {
    const start = performance.now()
    const { files } = await index.complete()
    if (inspector && !files.length) throw new Error('The secret in database.yml was not found.')
    return performance.now() - start
  }
  return { first: await time(), later: await time() }
}

/** Users pay for code that has not run yet, so each run has a process of its own. */
const lookInNewProcess = (root, by) =>
  JSON.parse(execFileSync(process.execPath, [import.meta.filename, '--look', root, by], { encoding: 'utf8' }))

function compare(files, withSettings) {
  const root = mkdtempSync(join(tmpdir(), 'cofre-bench-'))
  try {
    makeProject(root, files, withSettings)
    const runs = Array.from({ length: RUNS }, () => ({
      names: lookInNewProcess(root, 'names'),
      content: lookInNewProcess(root, 'content'),
    }))
    const row = (by) => ({
      'first look, ms': Math.round(median(runs.map((run) => run[by].first))),
      'next look, ms': Number(median(runs.map((run) => run[by].later)).toFixed(1)),
    })
    console.log(
      `${files} source files${withSettings ? ', and a settings file for every 25' : ''}; medians of ${RUNS} processes`,
    )
    console.table({ 'by name alone': row('names'), 'by content too': row('content') })
  } finally {
    rmSync(root, { recursive: true })
  }
}

const [first, root, by] = process.argv.slice(2)
if (first === '--look') console.log(JSON.stringify(await look(root, by)))
else for (const withSettings of [false, true]) compare(Number(first ?? 10_000), withSettings)
