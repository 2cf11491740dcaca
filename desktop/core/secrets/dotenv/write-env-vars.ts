import { isUtf8 } from 'node:buffer'
import { accessSync, constants, statSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { lock } from 'proper-lockfile'
import type { Localized } from '../../../../shared-schema/text.ts'
import type { Host } from '../../base/host.ts'
import { MAX_FILE_BYTES } from '../../files/read-start.ts'
import { repositoryOf } from '../../git/layout.ts'
import { editDotenv } from './edit.ts'
import { lineAt } from './entries.ts'
import { envTarget, readEnvBytes } from './env-file.ts'
import { isTracked, keepOutOfGit, untrack } from './git-guard.ts'
import { dollarNote, shadowsOf, storedForm } from './loaders.ts'
import { explained, problems } from './problems.ts'
import { saveFile } from './save-file.ts'

/** Runs a save while no sandbox of the project does. */
export type Quiesce = <T>(save: () => Promise<T>) => Promise<T>

export interface EnvWrite {
  /** Null removes a name. */
  values: Record<string, string | null>
  /** What to do if git tracks the file. Only public values may go into a tracked one. */
  ifTracked: 'stop' | 'untrack' | 'write'
  /** The project's other names for the file, if it has any. They are sealed only while they stay linked. */
  hardLinks: string[]
  /** Both run under the lock. */
  beforeReplace(): void
  afterReplace(): void
}

const LOCK = {
  realpath: false,
  stale: 5000,
  retries: { retries: 300, factor: 1, minTimeout: 50, randomize: true },
}

/** The one writer of `.env`: all names or none. Returns what the user should know. */
export async function writeEnvVars(
  host: Host,
  root: string,
  quiesce: Quiesce,
  write: EnvWrite,
): Promise<Localized[]> {
  try {
    const target = envTarget(root)
    // A save that is bound to fail should not stop the dev server, or add a rule to `.gitignore`.
    const warnings = adviceOn(root, editedText(root, write.values), write.values)
    checkWritable(target)
    for (const link of write.hardLinks) {
      if (await isTracked(host, link)) throw problems.trackedLink(relative(root, link))
    }
    const tracked = await isTracked(host, target)
    if (tracked && write.ifTracked === 'stop') throw problems.tracked(basename(target))

    await quiesce(async () => {
      const release = await lock(target, { ...LOCK, lockfilePath: join(dirname(target), '.env.cofre-lock') })
      try {
        if (tracked && write.ifTracked === 'untrack') await untrack(host, target)
        if (!tracked || write.ifTracked === 'untrack') {
          for (const path of new Set([join(root, '.env'), target, ...write.hardLinks])) {
            const mayBeCommitted = path.startsWith(`${root}/`) || repositoryOf(dirname(path))
            if (mayBeCommitted) warnings.push(...(await keepOutOfGit(host, path)))
          }
        }
        const text = editedText(root, write.values)
        write.beforeReplace()
        saveFile(target, text, write.hardLinks)
        write.afterReplace()
      } finally {
        await release()
      }
    })
    return warnings
  } catch (error) {
    throw explained(error)
  }
}

function editedText(root: string, values: EnvWrite['values']): string {
  const bytes = readEnvBytes(root)
  const source = bytes.toString()
  if (!isUtf8(bytes)) throw problems.notUtf8(lineAt(source, source.indexOf('\uFFFD')))
  const stored = Object.entries(values).map(([name, value]) => [name, value && storedForm(root, name, value)])
  const text = editDotenv(source, Object.fromEntries(stored))
  if (Buffer.byteLength(text) > MAX_FILE_BYTES) throw problems.tooLarge()
  return text
}

/** A rename would replace a read-only file without complaint. */
function checkWritable(target: string): void {
  const stats = statSync(target, { throwIfNoEntry: false })
  if (stats && !(stats.mode & 0o222)) throw problems.readOnly()
  if (stats) accessSync(target, constants.W_OK)
  accessSync(dirname(target), constants.W_OK)
}

function adviceOn(root: string, text: string, values: EnvWrite['values']): Localized[] {
  const names = Object.keys(values).filter((name) => values[name] !== null)
  const advice = [
    ...names.filter((name) => values[name]?.includes('$')).map((name) => dollarNote(root, name)),
    ...shadowsOf(root, names).map(({ message }) => message),
  ]
  if (text.startsWith('\uFEFF')) {
    advice.push({
      en: '.env starts with a byte-order mark (BOM), which makes Node misread its first name. Save it as UTF-8 without the mark.',
      pt: 'O .env começa com uma marca de ordem de bytes (BOM), que faz o Node ler errado o primeiro nome. Salve-o como UTF-8 sem a marca.',
    })
  }
  return advice
}
