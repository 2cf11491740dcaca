import { randomBytes } from 'node:crypto'
import { Resolver } from 'node:dns'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { buildFixture } from '../cases/fixture.mjs'
import { workspace } from './workspace.ts'

/** A made-up secret. */
export const canary = () => `Zq${randomBytes(11).toString('hex')}`

export function put(path, text, mode = 0o644) {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text, { mode })
}

/** Shell code that waits for a condition. */
export const until = (condition) => `until ${condition}; do sleep 0.02; done`

/** The project of the acceptance cases, as a workspace. */
export function fixtureSpace() {
  const space = workspace()
  const fixture = buildFixture(space.root)
  Object.assign(space.env, fixture.env)
  return { ...space, canaries: fixture.canaries, damaged: fixture.damaged }
}

/** Makes the workspace a repository with all its files committed. */
export function commitAll(space) {
  space.git('init', '-q', '-b', 'main')
  put(join(space.home, '.gitconfig'), '[user]\n\tname = Ana\n\temail = ana@example.com\n')
  space.git('add', '-A')
  space.git('commit', '-qm', 'Start')
  return space
}

/** A project's sandbox, used directly: no verdict comes before it and no scrubber after it. */
export function openSandbox(space, { env = {}, folder = space.project, ask = undefined } = {}) {
  const { cofre } = space.open(env)
  const project = cofre.project(folder)
  const start = async (command, access = 'work', more = {}) => {
    let output = ''
    const running = await project.sandbox.start({
      command,
      access,
      ask,
      onOutput: (text) => (output += text),
      ...more,
    })
    return {
      ...running,
      done: running.exited.then((exit) => ({ ...exit, output, hidden: running.hidden })),
      printed: (text) => expect.poll(() => output, { interval: 10 }).toContain(text),
    }
  }
  const run = async (...args) => (await start(...args)).done
  /** Runs `command`, holds it until Cofre has acted on the files that it made, and goes on with `rest`. */
  const runWatched = async (command, rest = 'true') => {
    const hold = `echo held; ${until('[ -e go ]')}; rm go`
    const running = await start(`${command}; code=$?; ${hold}; [ $code = 0 ] || exit $code; ${rest}`)
    await running.printed('held')
    await running.isOutdated()
    put(join(folder, 'go'), '')
    const exit = await running.done
    return { ...exit, output: exit.output.replace('held\n', '') }
  }
  return { cofre, project, start, run, runWatched, sh: async (...args) => (await run(...args)).output }
}

/** Has native code open a descriptor that children inherit. In conda-forge's Node, a resolver leaves /dev/urandom so. */
export function openInheritable() {
  const resolver = new Resolver()
  onTestFinished(() => resolver.cancel())
}

/** The command lines of this machine's processes that hold a word which only the calling test uses. */
export const processesWith = (word) =>
  readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        return [readFileSync(`/proc/${pid}/cmdline`, 'utf8')]
      } catch {
        return []
      }
    })
    .filter((line) => line.includes(word))
