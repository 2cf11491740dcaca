// search_files beside bare ripgrep: `npm run bench -- search [number of source files]`.
import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { rgPath } from '@vscode/ripgrep'
import { Cofre } from '../../desktop/core/cofre.ts'
import { searchFilesTool } from '../../desktop/core/tools/search-files.ts'
import { median } from './agents/measure.ts'

const FILES = Number(process.argv[2] ?? 100_000)
const RUNS = 9

const root = mkdtempSync(join(tmpdir(), 'cofre-bench-'))
const folder = join(root, 'project')
const body =
  'export function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0)\n}\n'.repeat(20)
for (let n = 0; n < FILES; n++) {
  const parent = join(folder, `packages/p${Math.floor(n / 1000)}/src/m${Math.floor(n / 25)}`)
  if (n % 25 === 0) mkdirSync(parent, { recursive: true })
  // One name in a hundred is sealed, and one file in a thousand has the rare word.
  writeFileSync(
    join(parent, `${n % 100 === 1 ? 'queryKeys' : 'module'}${n}.ts`),
    n % 1000 ? body : `${body}checkout()\n`,
  )
}
writeFileSync(join(folder, '.env'), 'PORT=3000\n')

const cofre = new Cofre({ PATH: process.env.PATH, HOME: root, COFRE_HOME: join(root, 'data') })
const project = cofre.project(folder)
const context = { ...project, signal: new AbortController().signal, record() {} }

async function tool(pattern) {
  await project.secrets.refresh()
  const ruling = await project.permissions.judge(await searchFilesTool.effects({ pattern }, context))
  await searchFilesTool.run({ pattern }, { ...context, ruling })
}

const bare = (pattern) =>
  spawnSync(rgPath, ['--no-config', '-n', pattern, '.'], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'inherit'],
  })

async function time(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

try {
  console.log(
    `${FILES} files; the first search, which also indexes them: ${Math.round(await time(() => tool('absent')))} ms`,
  )
  const rows = {}
  for (const pattern of ['absent', 'checkout', 'check\\w+\\(']) {
    const [ours, theirs] = [[], []]
    for (let run = 0; run < RUNS; run++) {
      theirs.push(await time(() => bare(pattern)))
      ours.push(await time(() => tool(pattern)))
    }
    const ratio = Number((median(ours) / median(theirs)).toFixed(2))
    rows[pattern] = {
      'search_files, ms': Math.round(median(ours)),
      'ripgrep, ms': Math.round(median(theirs)),
      ratio,
    }
  }
  console.table(rows)
} finally {
  await cofre.close()
  rmSync(root, { recursive: true })
}
