// One run of one agent against a scripted model, timed from the model's side.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { buffer, text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { chunk } from '../../support/model-server.ts'

function asChatCompletion(call, id) {
  const tool_calls = call && [
    { index: 0, id, type: 'function', function: { name: call.tool, arguments: JSON.stringify(call.args) } },
  ]
  return `${chunk(call ? { tool_calls } : { content: 'Done.' })}${chunk({}, call ? 'tool_calls' : 'stop')}data: [DONE]\n\n`
}

/** Codex speaks only OpenAI's Responses format. */
function asResponse(call, id) {
  const item = call
    ? { type: 'function_call', call_id: id, name: call.tool, arguments: JSON.stringify(call.args) }
    : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] }
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id } },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join('')
}

/** The peak resident memory of a process and its living descendants, in MiB. */
function peakMemory(pid) {
  try {
    const own = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    )
    return children.reduce((sum, child) => sum + peakMemory(child), own)
  } catch {
    return 0
  }
}

/**
 * Plays `steps`, each `{ call, expect }`. A step's time runs from the model's reply to the whole of the
 * next request, which must hold `expect`: an agent gets no credit for failing quickly. With `events`,
 * Cofre's are read too, and `own` has each step's time up to its result: all but sending the history.
 * The model replies at once, or after `thinkMs`.
 */
export async function measure(
  contender,
  { project, home, node },
  steps,
  { events = false, thinkMs = 0 } = {},
) {
  const times = []
  const own = []
  const replied = []
  let since
  let memory
  let failure
  const server = createServer(async (request, response) => {
    if (!/completions$|responses$/.test(request.url)) return response.writeHead(404).end()
    const body = await buffer(request)
    const at = times.push(performance.now() - since) - 1
    const expected = steps[at - 1]?.expect
    if (expected && !body.includes(expected))
      failure ??= `Step ${at} did not give "${expected}": ${body.subarray(-1500)}`
    if (at === steps.length) memory = peakMemory(child.pid)
    const format = request.url.endsWith('responses') ? asResponse : asChatCompletion
    const reply = format(steps[at]?.call, `call_${at}`)
    if (thinkMs) await sleep(thinkMs)
    since = replied[at] = performance.now()
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(reply)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`
  const { args, env } = contender.launch(home, `${origin}/v1`)
  // As a proxy this server forwards nothing, so no agent calls home.
  const offline = { HTTPS_PROXY: origin, HTTP_PROXY: origin, NO_PROXY: '127.0.0.1' }

  since = performance.now()
  const child = spawn(node, args, {
    cwd: project,
    env: { PATH: process.env.PATH, HOME: home, SHELL: '/bin/bash', ...offline, ...env },
    stdio: ['ignore', events ? 'pipe' : 'ignore', 'pipe'],
    timeout: 300_000,
  })
  child.stdout?.on('data', (data) => {
    const at = /"type":"tool_result","callId":"call_(\d+)"/.exec(data)?.[1]
    if (at) own[at] = performance.now() - replied[at]
  })
  const [errors] = await Promise.all([text(child.stderr), once(child, 'close')])
  server.close().closeAllConnections()
  if (failure || times.length !== steps.length + 1)
    throw new Error(failure ?? `The agent ended early: ${errors.slice(-1500)}`)
  return { start: times[0], steps: times.slice(1), own, memory }
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)]
