import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { readText } from '../../files/text-file.ts'
import type { Run } from '../run.ts'

const MAX_CHARS = 40_000

export type Reader = Pick<Run, 'root' | 'permissions' | 'secrets'>

/** A project file's text, scrubbed. Empty if it is missing, or is or links to one that needs approval or is sealed. */
export async function readInstructions(
  { root, permissions, secrets }: Reader,
  path: string,
): Promise<string> {
  if (!existsSync(resolve(root, path))) return ''
  const text = await permissions
    .reach(path, 'auto')
    .then((target) => readText(target).text)
    .catch(() => '')
  return truncated(secrets.scrubber.scrub(text), path)
}

export function truncated(scrubbed: string, path: string): string {
  const text = scrubbed.trim()
  return text.length > MAX_CHARS
    ? `${text.slice(0, MAX_CHARS)}\n[Cut here. Read ${path} for the rest.]`
    : text
}
