import { rmSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import { namesIn } from '../base/folders.ts'
import type { Host } from '../base/host.ts'
import { JsonStore } from '../base/json-store.ts'
import { isAbandoned } from '../base/owner.ts'

const Journal = z.object({ version: z.literal(1), top: z.string(), paths: z.array(z.string()) })

/** The first release set `skip-worktree` on files in the user's index, with a journal. This undoes what a crash left. */
export async function removeLegacyMarks(host: Host, folder: string): Promise<void> {
  for (const name of namesIn(folder).filter((each) => each.endsWith('.json') && isAbandoned(each))) {
    const journal = join(folder, name)
    const { top, paths } = new JsonStore(journal, Journal, { version: 1, top: '', paths: [] }).read()
    if (paths.length) {
      const { stdout } = await host.git(top, ['--literal-pathspecs', 'ls-files', '-z', '--', ...paths])
      const unmark = ['update-index', '--no-skip-worktree', '-z', '--stdin']
      if ((await host.git(top, unmark, { input: String(stdout), write: true })).exitCode) continue
    }
    for (const path of [journal, `${journal}.paths`]) rmSync(path, { force: true })
  }
}
