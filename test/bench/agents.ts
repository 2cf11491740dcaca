// Cofre beside pi and Codex, with many sealed files, then Cofre at ten times the usual sizes. Linux only.
// `npm run bench -- agents [--runs N] [--only compare|sealed|scale] [--agents Cofre,pi] [--node PROGRAM]`
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { CACHE, CONTENDERS } from './agents/contenders.ts'
import { measure, median } from './agents/measure.ts'
import { makeProject, sourcePath } from './agents/projects.ts'

const { values: options } = parseArgs({
  options: {
    runs: { type: 'string', default: '5' },
    node: { type: 'string', default: process.execPath },
    only: { type: 'string' },
    agents: { type: 'string', default: Object.keys(CONTENDERS).join(',') },
  },
})

mkdirSync(CACHE, { recursive: true })
const [projects, home] = [tmpdir(), CACHE].map((parent) => mkdtempSync(join(parent, 'cofre-bench-')))
const project = (name, size) => ({
  project: makeProject(join(projects, name), size),
  home,
  node: options.node,
})

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n))
const reads = (agent, count = 30) =>
  times(count, (n) => ({ call: agent.read(sourcePath(n)), expect: `source-${n}-here` }))
const commands = (agent, line, count = 30) =>
  times(count, (n) => ({ call: agent.command(`${line} ${n}-ran`), expect: `out:${n}-ran` }))
const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length
const LOOK = "printf 'out:%s\\n'"
const WORK = `date +%N > stamp.txt && ${LOOK}`

/** The median of each figure over the runs, after one to warm the caches. The agents take turns. */
async function table(names, figuresOf) {
  const runs = Object.fromEntries(names.map((name) => [name, []]))
  for (let run = 0; run <= Number(options.runs); run++) {
    for (const name of names) {
      const figures = await figuresOf(name)
      if (run) runs[name].push(figures)
    }
  }
  const cell = (name, row) => Number(median(runs[name].map((figures) => figures[row])).toFixed(1))
  const rows = Object.keys(runs[names[0]][0])
  console.table(
    Object.fromEntries(
      rows.map((row) => [row, Object.fromEntries(names.map((name) => [name, cell(name, row)]))]),
    ),
  )
}

async function compare() {
  const real = project('real', { sources: 2000, dependencies: 35_000, sealed: 90, dotenvFiles: 10 })
  await table(options.agents.split(','), async (name) => {
    const agent = CONTENDERS[name]
    const read = await measure(agent, real, reads(agent))
    const look = await measure(agent, real, commands(agent, LOOK, 11))
    const work = await measure(agent, real, commands(agent, WORK))
    const afterThought = await measure(agent, real, commands(agent, WORK, 1), { thinkMs: 1000 })
    return {
      'start to first request (ms)': read.start,
      'file-read step (ms)': median(read.steps),
      'command that only reads (ms)': median(look.steps),
      'command that writes, mean with the first (ms)': mean(work.steps),
      'command that writes, median (ms)': median(work.steps),
      'first command (ms)': work.steps[0],
      'first command, after a reply that took 1 s (ms)': afterThought.steps[0],
      'peak memory, reads (MiB)': read.memory,
      'peak memory, commands (MiB)': work.memory,
    }
  })
}

async function sealed() {
  const places = [100, 1000].map((count) => [
    count,
    project(`sealed-${count}`, { sources: 4000, sealed: count }),
  ])
  const names = options.agents.split(',').filter((name) => ['Cofre', 'Codex'].includes(name))
  await table(names, async (name) => {
    const figures = {}
    for (const [count, place] of places) {
      const { steps } = await measure(CONTENDERS[name], place, commands(CONTENDERS[name], WORK, 11))
      figures[`command that writes, ${count} sealed files (ms)`] = median(steps)
    }
    return figures
  })
}

async function scale() {
  const { Cofre } = CONTENDERS
  const sizes = {
    usual: {
      place: project('usual', { sources: 1000, dependencies: 35_000, secrets: 20 }),
      lines: 100_000,
      steps: 30,
    },
    'ten times': {
      place: project('tenfold', { sources: 10_000, dependencies: 350_000, secrets: 200 }),
      lines: 1_000_000,
      steps: 300,
    },
  }
  await table(Object.keys(sizes), async (name) => {
    const { place, lines, steps } = sizes[name]
    const read = await measure(Cofre, place, reads(Cofre, steps + 5), { events: true })
    const output = {
      call: Cofre.command(`seq -f 'line %.0f of the output' ${lines}`),
      expect: `line ${lines} of`,
    }
    const work = await measure(Cofre, place, [...commands(Cofre, WORK, 11), output])
    return {
      'start to first request (ms)': read.start,
      'file-read step at step 30 or 300 (ms)': median(read.steps.slice(-11)),
      'the same, without sending the history (ms)': median(read.own.slice(-11)),
      'first command (ms)': work.steps[0],
      'command that writes (ms)': median(work.steps.slice(0, -1)),
      'command with 2.5 or 25 MB of output (ms)': work.steps.at(-1),
      'peak memory (MiB)': work.memory,
    }
  })
}

try {
  console.log(
    `Node ${execFileSync(options.node, ['--version'], { encoding: 'utf8' }).trim()}, ${cpus().length} × ${cpus()[0].model}; medians of ${options.runs} runs`,
  )
  for (const [name, part] of Object.entries({ compare, sealed, scale })) {
    if ((options.only ?? name) === name) await part()
  }
} finally {
  for (const folder of [projects, home]) rmSync(folder, { recursive: true, force: true })
}
