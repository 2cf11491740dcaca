import { isAbsolute, join } from 'node:path'
import * as z from 'zod'
import { marked } from '../files/listing.ts'
import { FolderArgument, PathArgument } from '../files/path-argument.ts'
import { defineTool } from './tool.ts'

const MAX_PATHS = 500

async function startingPoint({ pattern, path }: { pattern: string; path?: string }) {
  const { splitGlob, globMatcher } = await import('../files/globs.ts')
  const { folder, rest } = splitGlob(pattern)
  const whole = isAbsolute(folder) || folder.startsWith('~')
  return { folder: `${whole ? folder : join(path ?? '', folder)}/`, matches: globMatcher(rest) }
}

export const globTool = defineTool({
  name: 'glob',
  description:
    'Finds files by name, such as "src/**/*.{ts,tsx}". A pattern with no "/" matches at any depth. node_modules and what git ignores are left out, unless the pattern starts inside them.',
  schema: z.object({
    pattern: PathArgument,
    path: FolderArgument.optional().describe('The folder to look in; the project by default'),
  }),
  uses: ['permissions'],
  effects: async (args) => [{ kind: 'read', path: (await startingPoint(args)).folder }],

  async run(args, { permissions, ruling, signal }) {
    const { namesUnder } = await import('./search/project-files.ts')
    const { folder, matches } = await startingPoint(args)
    const { real, shown, stats } = await permissions.reach(folder, ruling.verdict)
    if (!stats?.isDirectory()) return { text: `No files match: there is no folder ${shown}.` }
    const paths = await permissions.paths()
    const found = (await namesUnder(paths, real, signal)).filter(matches).sort()
    const lines = found
      .slice(0, MAX_PATHS)
      .map((name) => marked(join(shown, name), paths.classify(join(real, name))))
    if (found.length > MAX_PATHS)
      lines.push(`[The first ${MAX_PATHS} of ${found.length} files. Narrow the pattern.]`)
    return { text: lines.join('\n') || 'No files match.' }
  },
})
