import { basename, dirname, join, relative } from 'node:path'
import ignore from 'ignore'
import type { Localized } from '../../../shared-schema/text.ts'
import { textOf } from '../base/errors.ts'
import { readSmall } from '../base/fs.ts'
import type { Host } from '../base/host.ts'
import type { SensitiveFile } from '../files/file-index.ts'
import { zoneOfFile } from '../files/generated-folders.ts'
import { keepOutOfGit } from '../secrets/dotenv/git-guard.ts'

/** By the project's `.gitignore` files alone, since it may not be a repository yet. The nearest decides. */
function isIgnored(root: string, path: string, folder = dirname(path)): boolean {
  const rules = ignore().add(readSmall(join(root, folder, '.gitignore')))
  const { ignored, unignored } = rules.test(relative(folder, path))
  return ignored || (!unignored && folder !== '.' && isIgnored(root, path, dirname(folder)))
}

/**
 * Notes which secret files are ignored before these paths are put back. The function that it returns ignores
 * again those that no longer are, and gives what the user should know.
 */
export function keepIgnored(
  host: Host,
  root: string,
  files: readonly SensitiveFile[],
  restoring: string[],
): () => Promise<Localized[]> {
  const atRisk = restoring.some((path) => basename(path) === '.gitignore') ? files : []
  const ignored = atRisk
    .filter(
      ({ kind, path }) => kind !== 'source' && kind !== 'template' && zoneOfFile(path) !== 'dependencies',
    )
    .map(({ path }) => path)
    .filter((path) => isIgnored(root, path))
  return async () => {
    const exposed = ignored.filter((path) => !isIgnored(root, path)).sort()
    const problems: Localized[] = []
    for (const path of exposed)
      problems.push(
        ...(await keepOutOfGit(host, join(root, path)).catch((error: unknown) => [textOf(error)])),
      )
    const kept = exposed.filter((path) => isIgnored(root, path)).join(', ')
    const notice = {
      en: `.gitignore went back, but still keeps these out of git: ${kept}`,
      pt: `O .gitignore voltou, mas continua deixando estes fora do git: ${kept}`,
    }
    return kept ? [notice, ...problems] : problems
  }
}
