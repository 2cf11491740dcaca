import { type ChildProcess, spawn } from 'node:child_process'
import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { CofreError } from '../../base/errors.ts'
import { builtFile, unpacked } from '../../base/installation.ts'
import { type FetchOptions, heavyPackage, plainNode } from '../heavy-packages.ts'
import { type Link, openLink } from './link.ts'
import { LOG } from './protocol.ts'

const LISTEN_MS = 60_000

/** The supervisor gets no more of the environment than this: no credentials, proxy or Google settings. */
const INHERITED = ['PATH', 'TMPDIR', 'TEMP', 'TMP']

/** Starts a supervisor, or meets the one that another process is starting at the same moment. */
export async function launch(folder: string, options: FetchOptions): Promise<Link> {
  const entry = unpacked(builtFile('local-platform', 'supervisor.js'))
  if (!existsSync(entry) || !existsSync(builtFile('worker'))) {
    throw new CofreError({
      en: 'The local platform is not built. Run `npm run build` in Cofre’s folder.',
      pt: 'A plataforma local não foi compilada. Execute `npm run build` na pasta do Cofre.',
    })
  }
  const node = await plainNode(options)
  const packages = [await heavyPackage('firebase-tools', options), await heavyPackage('miniflare', options)]
  options.progress?.({ en: 'Starting the local platform…', pt: 'Iniciando a plataforma local…' })

  const deadline = Date.now() + LISTEN_MS
  let child: ChildProcess | undefined
  while (Date.now() < deadline) {
    // It exits with 0 when another holds the lock: one about to listen, or one that is shutting down.
    if (!child || child.exitCode === 0)
      child = spawnSupervisor(node, [entry, ...packages], folder, options.env)
    else if (child.exitCode !== null || child.signalCode) break
    await sleep(50, undefined, { signal: options.signal })
    const link = await openLink(folder)
    if (link) return link
  }
  throw didNotStart(folder)
}

export const didNotStart = (folder: string): CofreError =>
  new CofreError({
    en: `The local platform did not start. ${join(folder, LOG)} may say why.`,
    pt: `A plataforma local não iniciou. O motivo pode estar em ${join(folder, LOG)}.`,
  })

function spawnSupervisor(node: string, args: string[], folder: string, env: NodeJS.ProcessEnv): ChildProcess {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const log = openSync(join(folder, LOG), 'a', 0o600)
  // Nearly all its code runs once, at the start, where V8's optimising compilers only take a core away.
  const child = spawn(node, ['--no-warnings', '--max-opt=1', ...args], {
    cwd: folder,
    env: {
      ...Object.fromEntries(INHERITED.map((name) => [name, env[name]])),
      // firebase-tools then finds no login of the user's.
      HOME: folder,
      XDG_CONFIG_HOME: folder,
      METADATA_SERVER_DETECTION: 'none',
    },
    detached: true,
    stdio: ['ignore', log, log],
  })
  closeSync(log)
  // A failed spawn also sets `exitCode`, which is what `launch` watches.
  child.on('error', () => {}).unref()
  return child
}
