import { basename, dirname, join } from 'node:path'
import { asEscapes } from '../base/escapes.ts'
import { statsOf } from './locate.ts'

/**
 * For a path that leads to nothing. A Mac stores `ç` as `c` and a cedilla, and keeps that in its archives.
 * A model types the one letter, so on Linux it would miss the file, or make a second that looks the same.
 */
export function refuseLookalike(path: string): void {
  const [folder, name] = [dirname(path), basename(path)]
  if (!statsOf(folder)) return refuseLookalike(folder)
  const stored = [name.normalize('NFD'), name.normalize('NFC')].find(
    (other) => other !== name && statsOf(join(folder, other)),
  )
  if (!stored) return
  throw new Error(
    `${name} is stored with its accents in another Unicode form. In the call's JSON, spell it "${stored.replace(/[^ -~]/g, asEscapes)}".`,
  )
}
