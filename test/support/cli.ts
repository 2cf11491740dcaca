import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { onTestFinished } from 'vitest'
import { startModel } from './model-server.ts'
import { shortLived } from './short-lived-node.ts'

export const BIN = join(import.meta.dirname, '../../bin/cofre.cjs')
/** The window runs the same core, so every test runs without what Electron lacks. */
const AS_IN_ELECTRON = ['--require', join(import.meta.dirname, 'electron/boringssl.cjs')]

/** Starts the built `cofre` in a workspace. If it outlives the test, it is ended. */
export function startCofre(space, args, env = {}, entry = BIN) {
  const child = spawn(process.execPath, [...shortLived(), ...AS_IN_ELECTRON, entry, ...args], {
    cwd: space.project,
    env: { ...space.env, ...env },
  })
  const output = { stdout: '', stderr: '' }
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text))
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text))
  // A command that fails early may close its input before a test has written to it.
  child.stdin.on('error', () => {})
  const exited = once(child, 'close').then(([code]) => ({ code, ...output }))
  onTestFinished(async () => {
    child.kill()
    await exited
  })
  return { child, output, exited }
}

/** Runs `cofre` to its end: `{ code, stdout, stderr }`. */
export function cofre(space, args, { input = '', env = {} } = {}) {
  const { child, exited } = startCofre(space, args, env)
  child.stdin.end(input)
  return exited
}

/** Allows every prompt and cancels every card. */
const approveEverything = (event) => (event.type === 'approval' ? { allow: true } : { cancel: true })

/** Plays `steps` as the model through `cofre run --json`; `answer` replies to each prompt and card. */
export async function runAgent(space, steps, options = {}) {
  const { prompt = 'Go on.', flags = [], env = {}, answer = approveEverything, onEvent } = options
  const model = await startModel(steps)
  onTestFinished(model.close)
  const { child, exited } = startCofre(space, ['run', '--json', ...flags, prompt], { ...model.env, ...env })
  const events = []
  for await (const line of createInterface({ input: child.stdout })) {
    const event = JSON.parse(line)
    events.push(event)
    await onEvent?.(event, child)
    if (event.type === 'approval' || event.type === 'credentials') {
      child.stdin.write(`${JSON.stringify({ id: event.id, ...(await answer(event)) })}\n`)
    }
  }
  const of = (type) => events.filter((event) => event.type === type)
  return {
    ...(await exited),
    model,
    events,
    of,
    sessionId: events.find((event) => event.sessionId)?.sessionId,
  }
}
