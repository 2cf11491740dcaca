import { join } from 'node:path'
import * as z from 'zod'
import { digest } from '../../base/digest.ts'
import type { Host } from '../../base/host.ts'
import { JsonStore } from '../../base/json-store.ts'
import { stampAt } from '../../files/folder.ts'
import { classifyName } from '../../files/path-class.ts'
import { MAX_READ_BYTES, readStart, textOfBytes } from '../../files/read-start.ts'
import { readBlobs } from '../../git/blobs.ts'
import { repositoryOf, type Repository } from '../../git/layout.ts'
import type { Secret } from '../scrub/secret.ts'
import { saysSecret } from '../values/names.ts'
import { secretsInText } from '../values/secrets-in.ts'
import { isUrl } from '../values/url.ts'
import { isImagePath, secretsInFile, type Marks } from './files.ts'
import { refPaths } from './refs.ts'

const RETRY_MS = 10_000
const BLOBS_PER_CALL = 200
/** Git names each blob once. Oldest first, that is the name that it had before any rename. */
const LIST_OBJECTS = [
  ...'rev-list --topo-order --reverse --all --reflog --indexed-objects --objects --parents --ignore-missing --stdin'.split(
    ' ',
  ),
  `--filter=blob:limit=${4 * MAX_READ_BYTES}`,
]

const Blob = z.object({ id: z.string(), path: z.string() })
type Blob = z.infer<typeof Blob>

/** How far history has been searched, and which objects in it hold secrets. It holds no value. */
const Searched = z.object({
  version: z.literal(1),
  stamp: z.string(),
  /** Deepening a shallow clone puts commits behind the tips, so the search then starts over. */
  shallow: z.string().default(''),
  tips: z.array(z.string()),
  blobs: z.array(Blob),
})

export interface HistoryContext {
  host: Host
  marks: Marks
  learn(secrets: Secret[]): void
}

/** The secrets in a repository's commits, stashes and remote addresses. Git runs only when a ref has moved. */
export class History {
  /** The secrets that some commit holds, by the path of their file. */
  readonly exposed = new Map<string, string[]>()
  /** Why the last search failed, if it did. */
  failure: { cause: unknown; at: number } | undefined
  readonly #folder: string
  readonly #context: HistoryContext
  readonly #store: JsonStore<z.infer<typeof Searched>>
  /** Whether each blob that has been read holds a secret, by its id. */
  readonly #read = new Map<string, boolean>()
  #watched: string[] = []
  #stamp: string | undefined
  #configStamp = ''

  constructor(folder: string, dataDir: string, context: HistoryContext) {
    this.#folder = folder
    this.#context = context
    const nothing = { version: 1 as const, stamp: '', shallow: '', tips: [], blobs: [] }
    this.#store = new JsonStore(join(dataDir, 'history', `${digest(folder, 32)}.json`), Searched, nothing)
  }

  async refresh(): Promise<void> {
    const repository = repositoryOf(this.#folder)
    if (!repository) return
    this.#readRemotes(repository)
    const retry = this.failure && Date.now() - this.failure.at > RETRY_MS
    if (!retry && this.#stamp === this.#watched.map(stampAt).join()) return
    this.#watched = refPaths(repository)
    this.#stamp = this.#watched.map(stampAt).join()
    try {
      await this.#search(digest(this.#stamp, 32), stampAt(join(repository.commonDir, 'shallow')))
      this.failure = undefined
    } catch (cause) {
      this.failure = { cause, at: Date.now() }
    }
  }

  #readRemotes({ commonDir }: Repository): void {
    const config = join(commonDir, 'config')
    const stamp = stampAt(config)
    if (stamp === this.#configStamp) return
    this.#configStamp = stamp
    const lines = readStart(config)?.match(/^.*(?::\/\/|extraheader|password|token).*$/gim) ?? []
    this.#context.learn(secretsInText('GIT_REMOTE', lines.join('\n'), 'data'))
  }

  async #search(stamp: string, shallow: string): Promise<void> {
    const before = this.#store.read()
    if (before.stamp === stamp) return this.#readBlobs(before.blobs)
    const searched = before.shallow === shallow ? before.tips : []
    const paths = new Map(before.blobs.map(({ id, path }) => [id, path]))
    const objects = (
      await this.#git(
        LIST_OBJECTS,
        searched.map((tip) => `^${tip}`),
      )
    ).toString()
    for (const [, id = '', path = ''] of objects.matchAll(/^(\w+) (.+)$/gm))
      if (kindOf(path)) paths.set(id, path)
    const blobs = [...paths].map(([id, path]) => ({ id, path }))
    await this.#readBlobs(blobs)
    this.#store.update(() => ({
      version: 1,
      stamp,
      shallow,
      tips: tipsAfter(searched, objects),
      blobs: blobs.filter(({ id }) => this.#read.get(id)),
    }))
  }

  async #readBlobs(blobs: Blob[]): Promise<void> {
    const unread = blobs.filter(({ id }) => !this.#read.has(id))
    for (let from = 0; from < unread.length; from += BLOBS_PER_CALL) {
      const batch = unread.slice(from, from + BLOBS_PER_CALL)
      const contents = await readBlobs(
        this.#context.host,
        this.#folder,
        batch.map(({ id }) => id),
      )
      for (const [at, { id, path }] of batch.entries()) {
        const [kind, bytes] = [kindOf(path), contents[at]?.subarray(0, MAX_READ_BYTES)]
        const secrets =
          bytes && kind ? secretsInFile({ path, kind }, textOfBytes(bytes), this.#context.marks) : []
        this.#context.learn(secrets)
        this.#read.set(id, secrets.length > 0)
        const values = secrets.filter((secret) => isWorthAWarning(secret, path)).map(({ value }) => value)
        if (values.length) this.exposed.set(path, [...(this.exposed.get(path) ?? []), ...values])
      }
    }
  }

  async #git(args: string[], lines: string[] = []): Promise<Buffer> {
    const input = lines.map((line) => `${line}\n`).join('')
    const { exitCode, stdout, stderr } = await this.#context.host.git(this.#folder, args, { input })
    if (exitCode !== 0) throw new Error(stderr.trim().split('\n')[0] || 'git took too long')
    return stdout
  }
}

/** The searched commits that are no other's parent. A commit's line in `objects` is its id and its parents'. */
function tipsAfter(searched: string[], objects: string): string[] {
  const commits = (objects.match(/^[0-9a-f]{40,64}(?: [0-9a-f]{40,64})*$/gm) ?? []).map((line) =>
    line.split(' '),
  )
  const parents = new Set(commits.flatMap((ids) => ids.slice(1)))
  return [...searched, ...commits.map(([id]) => id!)].filter((id) => !parents.has(id))
}

/** A file for tests is committed with made-up passwords, such as `test-secret`. */
const FOR_TESTS = /(?:^|\/)\.env\.(?:test|testing|ci|e2e)$/

/** Scrubbing errs on the safe side. A warning should not, or the user learns to ignore it. */
const isWorthAWarning = ({ name, value, pieces, contexts }: Secret, path: string): boolean =>
  !contexts && (pieces.length > 0 || isUrl(value) || (saysSecret(name) && !FOR_TESTS.test(path)))

/** How to read a path of history for secrets; undefined if it needs no reading. */
function kindOf(path: string) {
  const { class: pathClass, kind: own, rule } = classifyName(path)
  // A workflow is mostly commands, so its words tell as little as those of source code.
  const kind = rule === 'workflow' ? 'source' : own
  if (isImagePath(path) || (pathClass !== 'sealed' && kind === 'data')) return undefined
  return kind !== 'dotenv' && /(?:^|\/)(?:node_modules|vendor)\//.test(path) ? undefined : kind
}
