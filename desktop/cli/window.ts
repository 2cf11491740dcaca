import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { promisify } from 'node:util'
import { messageOf } from '../core/base/errors.ts'
import { hasDisplay, type Host } from '../core/base/host.ts'
import { packageRoot } from '../core/base/installation.ts'
import { heavyPackage } from '../core/platform/heavy-packages.ts'
import { explainFailure } from './window-failure.ts'

const SAID_CHARS = 8000
const DOWNLOAD_LIMIT_MS = 5 * 60_000

/** Electron's package gives the path of its program, which it downloads the first time. */
async function electronProgram(env: NodeJS.ProcessEnv): Promise<string> {
  const folder = await heavyPackage('electron', { env, progress: ({ en }) => console.error(en) })
  console.error('Opening the window. The first time, Electron is downloaded…')
  const args = ['--print', 'require(process.argv[1])', folder]
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    env,
    timeout: DOWNLOAD_LIMIT_MS,
  }).catch(() => {
    throw new Error('Electron could not be downloaded')
  })
  return stdout.trim().split('\n').at(-1) ?? ''
}

/** Runs the app in its window until that closes. Resolves to false, saying why, if it cannot open. */
export async function openWindow({ env }: Host, root: string | undefined): Promise<boolean> {
  let fix = ''
  try {
    if (!hasDisplay(env)) throw new Error('there is no display')
    // Chromium would need its own sandbox turned off.
    if (process.getuid?.() === 0) throw new Error('Electron does not run as root')
    const args = [packageRoot, ...(root ? [`--project=${root}`] : [])]
    // An editor's terminal can leave this set, which would start Electron as plain Node.
    const { ELECTRON_RUN_AS_NODE: _, ...rest } = env
    const program = await electronProgram(env)
    const child = spawn(program, args, {
      env: { ...rest, COFRE_NODE: process.execPath },
      stdio: ['inherit', 'inherit', 'pipe'],
    })
    let said = ''
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      if (said.length < SAID_CHARS) said += text
      process.stderr.write(text)
    })
    process.once('exit', () => child.kill())
    const [code, signal] = await once(child, 'close')
    if (code === 0) return true
    const known = explainFailure(program, said)
    fix = known ? `\n${known.fix}` : ''
    throw new Error(known?.cause ?? `Electron ended with ${code ?? signal}`)
  } catch (error) {
    console.error(`The window cannot open (${messageOf(error)}), so Cofre runs in your browser.${fix}`)
    return false
  }
}
