import * as z from 'zod'
import { printable, someOf } from '../files/listing.ts'
import { FolderArgument } from '../files/path-argument.ts'
import { isSourceName } from '../files/path-class.ts'
import { readText } from '../files/text-file.ts'
import { defineTool } from './tool.ts'

const MAX_SEALED_NAMES = 20

const counted = (count: number, kind: string) =>
  count ? [`${count} ${kind} file${count === 1 ? '' : 's'}`] : []

/** With no path, the search starts where its glob does, which may be a folder that git ignores. */
async function startingPoint({ path, glob }: { path?: string; glob?: string }) {
  if (path !== undefined || !glob) return { path: path ?? '.', glob }
  const { folder, rest } = (await import('../files/globs.ts')).splitGlob(glob)
  return { path: folder, glob: rest }
}

export const searchFilesTool = defineTool({
  name: 'search_files',
  description:
    'Searches text files for a regular expression (ripgrep syntax, one line at a time) and prints ' +
    'path:line:text. Secret values and files over 32 MiB never match, and ^, $ and \\b can miss a line ' +
    'that holds a secret. node_modules and what git ignores are left out, unless path or glob starts ' +
    'inside them.',
  schema: z.object({
    pattern: FolderArgument.min(1),
    path: FolderArgument.optional().describe('A folder or a file; the project by default'),
    glob: FolderArgument.optional().describe('Only files that match, such as "*.ts" or "src/**/*.css"'),
    ignoreCase: z.boolean().optional(),
    literal: z.boolean().optional().describe('Take the pattern as plain text'),
  }),
  uses: ['files', 'secrets', 'permissions'],

  // A guarded path is never searched, so there is nothing to approve.
  async effects(args, { permissions }) {
    const { path } = await startingPoint(args)
    return (await permissions.paths()).classify(path).class === 'guarded' ? [] : [{ kind: 'read', path }]
  },

  async run(args, { files, permissions, secrets, ruling, signal, record }) {
    const { path, ...query } = { ...args, ...(await startingPoint(args)) }
    const { search } = await import('./search/search.ts')
    const paths = await permissions.paths()
    if (paths.classify(path).class === 'guarded') {
      throw new Error(
        `${path} is guarded, and searches skip guarded files. Use read_file, which asks the user.`,
      )
    }
    const start = await permissions.reach(path, ruling.verdict)
    // For anything but a folder or a text file, this throws the cause.
    if (!start.stats?.isDirectory()) readText(start)

    const found = await search(query, start, {
      paths,
      guarded: files.guarded,
      scrubber: secrets.scrubber,
      signal,
    })
    if (found.sealed.length) record('hidden', found.sealed)
    if (found.scrubbed.length) record('scrubbed', found.scrubbed)
    const lines = found.matches.map((match) => `${printable(match.path)}:${match.line}:${match.text}`)
    if (!lines.length) lines.push('No matches.')
    if (found.more)
      lines.push(`[Stopped at ${found.matches.length} matches. Narrow the pattern, path or glob.]`)
    const skipped = [...counted(found.sealed.length, 'sealed'), ...counted(found.guarded, 'guarded')]
    if (skipped.length) lines.push(`[Skipped ${skipped.join(' and ')}.]`)
    // Source comes first: it is where a definition that the search missed would be.
    const sealed = found.sealed.toSorted(
      (a, b) => Number(isSourceName(b.toLowerCase())) - Number(isSourceName(a.toLowerCase())),
    )
    if (sealed.length) lines.push(`[Sealed, and not searched: ${someOf(sealed, MAX_SEALED_NAMES)}]`)
    return { text: lines.join('\n') }
  },
})
