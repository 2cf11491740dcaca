import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { promisify } from 'node:util'
import { digest } from './digest.ts'
import { namesIn } from './folders.ts'
import { pathIn } from './fs.ts'
import { isAbandoned, ownedName } from './owner.ts'
import { SYSTEM_PATH } from './programs.ts'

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

/** Named after its scratch folder, so that it is found again if its process dies. */
const shortPathOf = (name: string) => join(realpathSync('/tmp'), `cofre-${digest(name, 16).slice(0, 12)}`)

/** The temporary files of one Cofre process. They go with it or, if it is killed, with the next one. */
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
    const path = pathIn(this.path, name)
    if (!existsSync(path)) mkdirSync(path, { recursive: true, mode: 0o700 })
    return path
  }

  /** One under `/tmp`, since a socket's path may be only 104 bytes long on macOS. */
  shortFolder(name: string): string {
    if (!this.#short) {
      const path = shortPathOf(basename(this.folder('')))
      // Not `recursive`, which would accept a folder that another user had made.
      mkdirSync(path, { mode: 0o700 })
      this.#short = path
    }
    mkdirSync(join(this.#short, name), { recursive: true, mode: 0o700 })
    return join(this.#short, name)
  }

  /** A file with this text. It never changes, since a running sandbox may have it mounted. */
  file(text: string | Buffer, folder = 'files', mode = 0o600): string {
    const path = `${this.path}/${folder}/${digest(text, 32)}-${mode}`
    if (!existsSync(path)) {
      this.folder(folder)
      writeFileSync(path, text, { mode })
    }
    return path
  }

  /** A named pipe. Node's own pipes are sockets, on which `echo > /dev/stderr` fails. */
  async pipe(): Promise<{ path: string; release(): void }> {
    let path = this.#freePipes.pop()
    if (!path || !existsSync(path)) {
      // One more for the spare sandbox, since starting a program holds up Node.
      const [own, spare] = [join(this.folder('pipes'), ownedName()), join(this.folder('pipes'), ownedName())]
      await system('mkfifo', '-m', '600', own, spare)
      this.#freePipes.push(spare)
      path = own
    }
    return { path, release: () => this.#freePipes.push(path) }
  }

  /** Removes this process's files, and those of any that died. */
  async clear(): Promise<void> {
    const abandoned = namesIn(this.#parent).filter(isAbandoned)
    await Promise.all(
      [basename(this.path), ...abandoned].map(async (name) => {
        await remove(shortPathOf(name))
        await remove(join(this.#parent, name))
      }),
    )
    this.#short = undefined
  }
}
