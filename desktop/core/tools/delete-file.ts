import { rm } from 'node:fs/promises'
import * as z from 'zod'
import { statsOf } from '../files/locate.ts'
import { PathArgument } from '../files/path-argument.ts'
import { defineTool } from './tool.ts'

export const deleteFileTool = defineTool({
  name: 'delete_file',
  description: 'Deletes a file, or a folder with all that is in it. For a symbolic link, only the link goes.',
  schema: z.object({ path: PathArgument }),
  uses: ['permissions'],
  effects: ({ path }) => [{ kind: 'delete', path }],

  async run({ path }, { permissions, ruling }) {
    const { entry, shown } = await permissions.reach(path, ruling.verdict)
    if (!statsOf(entry)) throw new Error(`${shown} does not exist.`)
    await rm(entry, { recursive: true })
    return { text: `Deleted ${shown}.` }
  },
})
