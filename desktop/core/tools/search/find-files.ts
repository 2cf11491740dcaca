import { join } from 'node:path'
import fuzzysort from 'fuzzysort'
import type { PathClass } from '../../files/path-class.ts'
import type { Paths } from '../../files/paths.ts'
import { namesUnder } from './project-files.ts'

const MAX_RESULTS = 30
/** One walk serves the keystrokes of one search. Classes are worked out anew each time. */
const NAMES_LAST_MS = 3000

const recent = new WeakMap<Paths, Promise<string[]>>()

function namesOf(paths: Paths): Promise<string[]> {
  let names = recent.get(paths)
  if (!names) {
    names = namesUnder(paths, paths.folders.root)
    recent.set(paths, names)
    setTimeout(() => recent.delete(paths), NAMES_LAST_MS).unref()
  }
  return names
}

/** The project's files whose paths best fit what the user has typed; the nearest ones for no text. */
export async function findFiles(
  paths: Paths,
  query: string,
): Promise<{ path: string; class: PathClass['class'] }[]> {
  const names = await namesOf(paths)
  const rank = (name: string) => name.split('/').length + (name.startsWith('.') ? 100 : 0)
  const best = query.trim()
    ? fuzzysort.go(query, names, { limit: MAX_RESULTS, threshold: 0 }).map(({ target }) => target)
    : names
        .map((name) => ({ name, rank: rank(name) }))
        .sort((a, b) => a.rank - b.rank || (a.name < b.name ? -1 : 1))
        .slice(0, MAX_RESULTS)
        .map(({ name }) => name)
  return best.map((path) => ({ path, class: paths.classify(join(paths.folders.root, path)).class }))
}
