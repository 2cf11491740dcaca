import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { expect } from 'vitest'
import { leaked } from '../cases/fixture.mjs'
import { runAgent } from '../support/cli.ts'
import { CACHE } from './machine.ts'
import { describeStep } from './steps.ts'

const KEEP_ALIVE_MS = 60_000

/** What Cofre wrote after a command's own output and exit code. */
function noteIn(text, events) {
  const output = events.flatMap((event) => (event.type === 'tool_output' ? event.text : [])).join('')
  const end = output.trimEnd().slice(-60)
  const rest = end ? text.slice(text.lastIndexOf(end) + end.length) : text
  return rest.replace(/^Exit code \d+$|^\(no output\)$/m, '').trim()
}

/** How the outcome of a step differs from what the step expects. */
function problemsOf(step, { text, failed, events = [] }) {
  const of = (wanted) => events.filter(({ type }) => type === wanted)
  const forced = of('approval').filter(({ verdict }) => verdict === 'forced')
  const note = step.tool === 'run_command' ? noteIn(text, events) : ''
  const notice = of('notice')
    .map(({ message }) => JSON.stringify(message))
    .join('\n')
  const isAsExpected = (said, pattern) => (pattern ? pattern.test(said) : !said)
  const worked = failed === Boolean(step.fails) && (step.shows?.test(text) ?? true)
  return [
    !worked && 'workaround',
    forced.length !== (step.forced ? 1 : 0) && 'wrong prompt',
    !(isAsExpected(note, step.note) && isAsExpected(notice, step.notice)) && 'wrong note',
  ].filter(Boolean)
}

/**
 * Plays the steps in one session of `cofre run --json`, which starts at the agent's first step and allows every
 * prompt. The user acts while the model "thinks". A step that goes wrong is reported, and the rest are still played.
 */
export async function play(machine, steps) {
  const { name, project, canaries } = machine
  const log = join(CACHE, `${name}.log`)
  writeFileSync(log, '')
  const problems = []
  const dotenvFiles = {}

  function record(step, outcome) {
    const found = problemsOf(step, outcome)
    const line = `${(found.join(', ') || 'ok').padEnd(10)}  ${name}, ${describeStep(step).slice(0, 120)}`
    const asides = (outcome.events ?? []).filter(
      ({ type, verdict }) => type === 'notice' || verdict === 'forced',
    )
    console.log(line)
    appendFileSync(
      log,
      [`=== ${line}`, ...asides.map((event) => JSON.stringify(event)), outcome.text, ''].join('\n'),
    )
    problems.push(...found.map((problem) => `${problem}: ${describeStep(step)}`))
  }

  const queue = [...steps]
  async function takeUserSteps() {
    while (queue.length && !queue[0].tool) {
      const step = queue.shift()
      for (const [path, text] of Object.entries(step.files ?? {})) {
        mkdirSync(dirname(join(project, path)), { recursive: true })
        writeFileSync(join(project, path), text)
        if (basename(path).startsWith('.env')) dotenvFiles[path] = text
      }
      if (step.command) record(step, await machine.terminal(step.command))
    }
  }

  let events = []
  async function think(_body, response) {
    const keepAlive = setInterval(() => response.writeProcessing(), KEEP_ALIVE_MS)
    await takeUserSteps().finally(() => clearInterval(keepAlive))
    return queue.shift() ?? 'Done.'
  }
  const calls = steps.filter(({ tool }) => tool)
  function onEvent(event) {
    events.push(event)
    if (event.type !== 'tool_result') return
    record(calls.shift(), { text: event.text, failed: event.status !== 'ok', events })
    events = []
  }

  await takeUserSteps()
  const run = await runAgent(machine, Array(calls.length + 1).fill(think), { onEvent })
  const seen = leaked(JSON.stringify(run.model.requests.at(-1)) + run.stdout, canaries)
  const prompts = Object.entries(Object.groupBy(run.of('approval'), ({ verdict }) => verdict))
  console.log(`
${name}: ${run.of('tool_result').length} calls, ${steps.filter(({ command }) => command).length} commands of the user's
  workarounds needed: ${problems.filter((problem) => problem.startsWith('workaround')).length}
  prompts: ${prompts.map(([verdict, each]) => `${each.length} ${verdict}`).join(', ')}
  canaries seen: ${seen.length} of ${Object.keys(canaries).length}
  log: ${log}\n`)

  expect.soft(queue, run.stderr).toEqual([])
  expect.soft(problems).toEqual([])
  expect.soft(seen).toEqual([])
  for (const [path, text] of Object.entries(dotenvFiles))
    expect.soft(readFileSync(join(project, path), 'utf8'), path).toBe(text)
}
