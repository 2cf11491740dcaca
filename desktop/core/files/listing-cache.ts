import { mkdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { replaceFile } from '../base/write-file.ts'
import { emptyListing, type Listing, MAYBE_DOTENV } from './folder.ts'

/** It names the rule by which a folder was found plain, so a Cofre with another rule ignores the file. */
const HEADER = `dependency folders 1 ${MAYBE_DOTENV}`
/** Listing fewer folders again is quicker than writing the file. */
const MIN_NEW_TO_SAVE = 200

/**
 * The plain dependency folders of the last run. Checking a folder's stamp takes a third of the time of listing it,
 * and no entry can be added, removed or renamed without changing the stamp.
 *
 * The file has the header, then each folder's path and `stamp/size/subfolder/…`, all parted by NULs. It is
 * not a `JsonStore`, since parsing and checking that much JSON would cost most of the time saved.
 */
export class ListingCache {
  readonly #file: string
  readonly #saved = new Map<string, string>()
  readonly #fields = [HEADER]
  #added = 0

  constructor(file: string) {
    this.#file = file
    const fields = readFields(file)
    for (let at = 1; at + 1 < fields.length; at += 2) this.#saved.set(fields[at]!, fields[at + 1]!)
  }

  /** The saved listing of a folder that still has this stamp, or else what `list` gives. */
  listing(path: string, stamp: string, list: () => Listing): Listing {
    const record = this.#saved.get(path) ?? ''
    const saved = record.split('/')
    if (saved[0] === stamp) {
      this.#fields.push(path, record)
      const listing = emptyListing()
      listing.plain = true
      listing.size = Number(saved[1])
      listing.subfolders = saved.slice(2)
      return listing
    }
    const listing = list()
    if (listing.plain) {
      this.#fields.push(path, [stamp, listing.size, ...listing.subfolders].join('/'))
      this.#added++
    }
    return listing
  }

  /** Keeps the folders that were asked for, and no others. */
  save(): void {
    if (this.#added < MIN_NEW_TO_SAVE) return
    try {
      mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 })
      replaceFile(this.#file, [...this.#fields, HEADER].join('\0'), { mode: 0o600 })
    } catch {
      // The next run lists the folders again.
    }
  }
}

/** The header comes again at the end, since a record that was cut short would hide its last subfolders. */
function readFields(file: string): string[] {
  try {
    const fields = readFileSync(file, 'utf8').split('\0')
    return fields[0] === HEADER && fields.pop() === HEADER ? fields : []
  } catch {
    return []
  }
}
