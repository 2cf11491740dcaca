import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { digest } from '../base/digest.ts'
import { isAbandoned, ownedName } from '../base/owner.ts'
import { namesIn } from './folders.ts'
import { SYSTEM_PATH } from './system/programs.ts'

const system = (program: string, ...args: string[]) =>
  promisify(execFile)(program, args, { env: { PATH: SYSTEM_PATH } })

async function remove(path: string): Promise<void> {
  const attempt = () => rm(path, { recursive: true, force: true })
  // A command may leave folders that are closed to their own user. What still resists waits for next time.
  await attempt().catch(() =>
    system('chmod', '-R', 'u+rwX', path)
      .then(attempt)
      .catch(() => {}),
  )
}

/** What one Cofre process makes for a project's sandboxes. None of it outlasts the process. */
export class Scratch {
  readonly path: string
  readonly #parent: string
  readonly #freePipes: string[] = []
  #short: string | undefined

  constructor(parent: string) {
    this.#parent = parent
    this.path = join(parent, ownedName())
  }

  folder(name: string): string {
    const path = join(this.path, name)
    mkdirSync(path, { recursive: true, mode: 0o700 })
    return path
  }

  /** One under `/tmp`, since a socket's path may be only 104 bytes long on macOS. */
  shortFolder(name: string): string {
    this.#short ??= mkdtempSync(join(realpathSync('/tmp'), 'cofre-'))
    mkdirSync(join(this.#short, name), { recursive: true, mode: 0o700 })
    return join(this.#short, name)
  }

  /** A file with this text. It never changes, since a running sandbox may have it mounted. */
  file(text: string | Buffer, folder = 'files', mode = 0o600): string {
    const path = join(this.path, folder, `${digest(text, 32)}-${mode}`)
    if (!existsSync(path)) {
      this.folder(folder)
      writeFileSync(path, text, { mode })
    }
    return path
  }

  /** A named pipe. Node's own pipes are sockets, on which `echo > /dev/stderr` fails. */
  async pipe(): Promise<{ path: string; release(): void }> {
    const free = this.#freePipes.pop()
    const path = free && existsSync(free) ? free : join(this.folder('pipes'), ownedName())
    if (path !== free) await system('mkfifo', '-m', '600', path)
    return { path, release: () => this.#freePipes.push(path) }
  }

  /** Removes this process's files, and those of any that died. */
  async clear(): Promise<void> {
    const abandoned = namesIn(this.#parent).filter(isAbandoned)
    if (this.#short) await remove(this.#short)
    await Promise.all([this.path, ...abandoned.map((name) => join(this.#parent, name))].map(remove))
  }
}
