// How smooth the chat stays, in the built app and a real Chromium. `npm run bench -- chat [RUNS]`
// Tasks are read from a trace of the page's main thread. Their CPU time leaves out what other programs took.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout } from 'node:timers/promises'
import { chromium } from 'playwright-core'
import { Cofre } from '../../desktop/core/cofre.ts'
import { findBrowser } from '../../desktop/core/workbench/browser/find-browser.ts'
import manifest from '../../package.json' with { type: 'json' }
import { button, heldReply, send } from '../support/chat.ts'
import { startModel } from '../support/model-server.ts'
import { median } from './agents/measure.ts'

const RUNS = Number(process.argv[2] ?? 5)
const MESSAGES = 5000
const TOKENS_A_SECOND = 200
const STREAM_SECONDS = 10
const DIFF_LINES = 5000

const code = (count, verb) =>
  Array.from(
    { length: count },
    (_, n) => `export const item${n} = ${verb}({ id: ${n}, name: 'Item' }) // note\n`,
  ).join('')
const section = (n) =>
  `## Step ${n}\n\nThe **cart** calls \`total()\` for each line, as [the guide](https://example.com) says.\n\n` +
  `- Prices are in cents.\n- Tax comes last.\n\n\`\`\`ts\n${code(6, 'price')}\`\`\`\n\n`

const root = realpathSync(mkdtempSync(join(tmpdir(), 'cofre-bench-')))
const folder = join(root, 'project')
mkdirSync(folder)
writeFileSync(join(folder, 'items.ts'), code(DIFF_LINES / 2, 'price'))
const model = await startModel()
const env = { PATH: process.env.PATH, HOME: root, COFRE_HOME: join(root, 'data'), ...model.env }

// A session for each run, so that every opening reads its log for the first time.
const core = new Cofre(env)
for (let run = 0; run < RUNS; run++) {
  const session = core.project(folder).sessions.create()
  session.rename(`Long ${run}`)
  for (let n = 1; n <= MESSAGES / 2; n++) {
    const id = randomUUID()
    session.transcript.append({
      type: 'user',
      id,
      at: n,
      text: `Explain step ${n}`,
      attachments: [],
      removed: [],
    })
    session.transcript.append({ type: 'text', replyId: `r${n}`, text: section(n) })
  }
  session.transcript.append({ type: 'done', sessionId: session.id, outcome: 'finished' })
}
const browser = await chromium.launch({ executablePath: findBrowser(core.host) })
await core.close()
const program = join(import.meta.dirname, '../..', manifest.bin.cofre)
const cofre = spawn(process.execPath, [program, '--browser', folder], { env })

try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US' })
  page.setDefaultTimeout(120_000)
  for await (const line of createInterface({ input: cofre.stdout })) {
    const link = /http:\S+#code=\S+/.exec(line)
    if (link && (await page.goto(link[0]))) break
  }
  const rows = { streaming: [], 'showing the diff': [], 'scrolling the diff': [] }
  const openings = []
  for (let run = 0; run < RUNS; run++) {
    const row = page.getByRole('navigation').getByText(`Long ${run}`)
    openings.push(await row.evaluate(timeOpening, `Step ${MESSAGES / 2}`))

    rows.streaming.push(await streamReply(page))
    await button(page.getByRole('navigation'), 'New session').click()
    const { showing, scrolling } = await showDiff(page)
    rows['showing the diff'].push(showing)
    rows['scrolling the diff'].push(scrolling)
  }
  console.log(
    `Opening ${MESSAGES} messages: ${Math.round(median(openings))} ms (first ${Math.round(openings[0])}, target 500)`,
  )
  const summary = (runs) => ({
    'longest task, ms': median(runs.map(({ wall }) => wall)),
    'in the worst run': Math.max(...runs.map(({ wall }) => wall)),
    'most CPU in a task, ms': Math.max(...runs.map(({ cpu }) => cpu)),
  })
  console.table(Object.fromEntries(Object.entries(rows).map(([name, runs]) => [name, summary(runs)])))
} finally {
  await browser.close()
  cofre.kill()
  await once(cofre, 'close')
  model.close()
  rmSync(root, { recursive: true, force: true })
}

/** In the page: from the click on a session to the frame after its last message is there. */
async function timeOpening(row, lastHeading) {
  const frame = () => new Promise(requestAnimationFrame)
  const start = performance.now()
  row.click()
  while ([...document.querySelectorAll('.markdown h2')].at(-1)?.textContent !== lastHeading) await frame()
  await frame()
  return performance.now() - start
}

async function longestTask(page, work) {
  await browser.startTracing(page, { categories: ['toplevel', '__metadata'] })
  await work()
  const { traceEvents } = JSON.parse(await browser.stopTracing())
  const threads = traceEvents
    .filter(({ args }) => args?.name === 'CrRendererMain')
    .map(({ pid, tid }) => `${pid} ${tid}`)
  const tasks = traceEvents.filter(
    ({ name, pid, tid }) => name.endsWith('RunTask') && threads.includes(`${pid} ${tid}`),
  )
  if (tasks.length === 0) throw new Error('The trace holds no task of the page.')
  const longest = (field) =>
    Math.round(tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000)
  return { wall: longest('dur'), cpu: longest('tdur') }
}

/** Into the long session, which is the harder case. */
async function streamReply(page) {
  const reply = heldReply()
  // So long a history is summarised first, by requests that offer no tools.
  const answer = (body, response) =>
    body.tools ? reply.step(body, response) : (model.add(answer), 'A summary.')
  model.add(answer)
  await send(page, 'Explain it all again')
  await reply.write('')
  const text = Array.from({ length: 40 }, (_, n) => section(n)).join('')
  const tokens = text.match(/.{1,4}/gs).slice(0, TOKENS_A_SECOND * STREAM_SECONDS)
  return longestTask(page, async () => {
    const start = performance.now()
    for (const [index, token] of tokens.entries()) {
      await setTimeout(Math.max(0, start + (index * 1000) / TOKENS_A_SECOND - performance.now()))
      await reply.write(token)
    }
    await reply.end()
    await page.locator('.composer-stop').waitFor({ state: 'detached' })
  })
}

/** Every line is replaced, so that each has its words compared too. */
async function showDiff(page) {
  const asked = Promise.withResolvers()
  model.add(() => asked.promise)
  await send(page, 'Rename the calls')
  await page.locator('.chat-item').waitFor()
  const showing = await longestTask(page, async () => {
    asked.resolve({ tool: 'write_file', args: { path: 'items.ts', content: code(DIFF_LINES / 2, 'total') } })
    await page.locator('.diff-line [data-syntax]').first().waitFor()
    await setTimeout(500)
  })
  await page.locator('.diff-body').hover()
  const scrolling = await longestTask(page, async () => {
    for (let turn = 0; turn < 100; turn++) {
      await page.mouse.wheel(0, (DIFF_LINES * 20) / 100)
      await setTimeout(30)
    }
  })
  await button(page, 'No').click()
  await page.locator('.composer-stop').waitFor({ state: 'detached' })
  return { showing, scrolling }
}
