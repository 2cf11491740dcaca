import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import * as z from 'zod'
import { tooNew } from '../base/json-store.ts'
import { parseJson } from '../base/json.ts'
import { replaceFile } from '../base/write-file.ts'

const VERSION = 1
const Line = z.object({ version: z.int(), records: z.array(z.unknown()) })

/** Starting with a newline closes a line that a crash has torn. */
const lineOf = (records: unknown[]) => `\n${JSON.stringify({ version: VERSION, records })}`

/** An append-only file of records. Each append is there whole or not at all, even after `kill -9`. */
export class Journal<Item> {
  readonly path: string
  readonly #schema: z.ZodType<Item>

  constructor(path: string, schema: z.ZodType<Item>) {
    this.path = path
    this.#schema = schema
  }

  read(): Item[] {
    const lines = existsSync(this.path) ? readFileSync(this.path, 'utf8').split('\n') : []
    return lines.flatMap((text) => {
      const line = Line.safeParse(parseJson(text)).data
      if (line && line.version > VERSION) throw tooNew(this.path)
      return line?.records.flatMap((record) => this.#schema.safeParse(record).data ?? []) ?? []
    })
  }

  append(records: Item[]): void {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 })
    appendFileSync(this.path, lineOf(records), { mode: 0o600 })
  }

  replace(records: Item[]): void {
    replaceFile(this.path, lineOf(records), { mode: 0o600, flush: false })
  }
}
