import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod'
import { marked } from '../files/listing.ts'
import { refuseLookalike } from '../files/lookalike.ts'
import { FolderArgument } from '../files/path-argument.ts'
import { defineTool } from './tool.ts'

const MAX_ENTRIES = 1000

export const listDirectoryTool = defineTool({
  name: 'list_directory',
  description:
    'Lists a folder ("." is the project). Folders end in "/". You cannot open what is marked [sealed]; what is marked [guarded] needs approval each time.',
  schema: z.object({ path: FolderArgument }),
  uses: ['permissions'],
  effects: ({ path }) => [{ kind: 'read', path }],

  async run({ path }, { permissions, ruling }) {
    const { real, shown, stats } = await permissions.reach(path, ruling.verdict)
    if (!stats) {
      refuseLookalike(real)
      throw new Error(`${shown} does not exist.`)
    }
    if (!stats.isDirectory()) throw new Error(`${shown} is a file, not a folder. Use read_file.`)
    const names = (await readdir(real)).sort()
    const paths = await permissions.paths()
    const lines = names.slice(0, MAX_ENTRIES).map((name) => {
      const entry = paths.classify(join(real, name))
      return marked(entry.stats?.isDirectory() ? `${name}/` : name, entry)
    })
    if (names.length > MAX_ENTRIES) {
      lines.push(`[The first ${MAX_ENTRIES} of ${names.length} entries. Use glob to find the others.]`)
    }
    return { text: lines.join('\n') || `[${shown} is empty.]` }
  },
})
