import { isUtf8 } from 'node:buffer'
import { accessSync, constants, statSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import type { Quote } from '../../../../shared-schema/credentials.ts'
import type { Localized } from '../../../../shared-schema/text.ts'
import type { Host } from '../../base/host.ts'
import { lock } from '../../base/lock.ts'
import { MAX_READ_BYTES } from '../../files/read-start.ts'
import { repositoryOf } from '../../git/layout.ts'
import { editDotenv } from './edit.ts'
import { lineAt } from './entries.ts'
import { envTarget, readEnvBytes } from './env-file.ts'
import { isTracked, keepOutOfGit, untrack } from './git-guard.ts'
import { storedForm } from './loaders.ts'
import { explained, problemsOf } from './problems.ts'
import { saveFile } from './save-file.ts'

/** Runs a save while no sandbox of the project does. */
export type Quiesce = <T>(save: () => Promise<T>) => Promise<T>

export interface EnvWrite {
  /** Its path in the project. */
  file: string
  /** The file to start from, if this one holds nothing yet. */
  template?: string
  /** Null removes a name. */
  values: Record<string, string | null>
  /** The values that are saved as written in a dotenv line, each with its quote: their `$` is not escaped. */
  verbatim?: Record<string, Quote>
  /** What to do if git tracks the file. Only public values may go into a tracked one. */
  ifTracked: 'stop' | 'untrack' | 'write'
  /** The project's other names for the file, if it has any. They are sealed only while they stay linked. */
  hardLinks: string[]
  /** Both run under the lock. */
  beforeReplace(): void
  afterReplace(): void
}

/** The one writer of dotenv files: all names or none. Returns what the user should know. */
export async function writeEnvVars(
  host: Host,
  root: string,
  quiesce: Quiesce,
  write: EnvWrite,
): Promise<Localized[]> {
  const { file } = write
  try {
    const target = envTarget(root, file)
    // A save that is bound to fail should not stop the dev server, or add a rule to `.gitignore`.
    const warnings = editedText(root, write).startsWith('\uFEFF') ? [bomWarning(file)] : []
    checkWritable(target, file)
    for (const link of write.hardLinks) {
      if (await isTracked(host, link)) throw problemsOf(file).trackedLink(relative(root, link))
    }
    const tracked = await isTracked(host, target)
    if (tracked && write.ifTracked === 'stop') throw problemsOf(relative(root, target)).tracked()

    await quiesce(async () => {
      const release = await lock(join(dirname(target), '.env.cofre-lock'))
      try {
        if (tracked && write.ifTracked === 'untrack') await untrack(host, target)
        if (!tracked || write.ifTracked === 'untrack') {
          for (const path of new Set([join(root, file), target, ...write.hardLinks])) {
            const mayBeCommitted = path.startsWith(`${root}/`) || repositoryOf(dirname(path))
            if (mayBeCommitted) warnings.push(...(await keepOutOfGit(host, path)))
          }
        }
        const text = editedText(root, write)
        write.beforeReplace()
        saveFile(target, text, write.hardLinks)
        write.afterReplace()
      } finally {
        release()
      }
    })
    return warnings
  } catch (error) {
    throw explained(error, file)
  }
}

function readUtf8(root: string, file: string): string {
  const bytes = readEnvBytes(root, file)
  const text = bytes.toString()
  if (!isUtf8(bytes)) throw problemsOf(file).notUtf8(lineAt(text, text.indexOf('\uFFFD')))
  return text
}

function editedText(root: string, { file, template, values, verbatim = {} }: EnvWrite): string {
  const own = readUtf8(root, file)
  const from = template && !own.trim() ? template : file
  const source = from === file ? own : readUtf8(root, from).replace(/^\uFEFF/, '')
  const stored = Object.entries(values).map(([name, value]) => [
    name,
    !value || Object.hasOwn(verbatim, name) ? value : storedForm(root, name, value, file),
  ])
  const text = editDotenv(source, Object.fromEntries(stored), { file: from, quotes: verbatim })
  if (Buffer.byteLength(text) > MAX_READ_BYTES) throw problemsOf(file).tooLarge()
  return text
}

/** A rename would replace a read-only file without complaint. */
function checkWritable(target: string, file: string): void {
  const stats = statSync(target, { throwIfNoEntry: false })
  if (stats && !(stats.mode & 0o222)) throw problemsOf(file).readOnly()
  if (stats) accessSync(target, constants.W_OK)
  accessSync(dirname(target), constants.W_OK)
}

const bomWarning = (file: string): Localized => ({
  en: `${file} starts with a byte-order mark (BOM), which makes Node misread its first name. Save it as UTF-8 without the mark.`,
  pt: `O ${file} começa com uma marca de ordem de bytes (BOM), que faz o Node ler errado o primeiro nome. Salve-o como UTF-8 sem a marca.`,
})
