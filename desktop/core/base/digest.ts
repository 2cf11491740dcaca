import { hash } from 'node:crypto'

/** A short, stable name for a text. Stored files and folders are named by it, so it must never change. */
export const digest = (text: string | Buffer, length: 16 | 32): string =>
  hash('sha256', text).slice(0, length)
