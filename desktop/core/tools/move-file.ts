import { renameSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod'
import { hasCode } from '../base/errors.ts'
import { isInside } from '../base/fs.ts'
import { statsOf } from '../files/locate.ts'
import { PathArgument } from '../files/path-argument.ts'
import { prepareFolder } from '../files/text-file.ts'
import { defineTool } from './tool.ts'

export const moveFileTool = defineTool({
  name: 'move_file',
  description: 'Moves or renames a file or a folder. `to` is its whole new path, and must not exist yet.',
  schema: z.object({ from: PathArgument, to: PathArgument }),
  uses: ['permissions'],
  effects: ({ from, to }) => [{ kind: 'move', from, to }],

  async run(args, { permissions, ruling }) {
    const from = await permissions.reach(args.from, ruling.verdict)
    const moved = statsOf(from.entry)
    if (!moved) throw new Error(`${from.shown} does not exist.`)
    const to = await permissions.reach(args.to, ruling.verdict, moved.isDirectory())
    if (isInside(from.entry, to.entry)) throw new Error(`${from.shown} cannot be moved into itself.`)

    const { sensitive, folders } = await permissions.paths()
    const settings = sensitive.find(
      (file) => file.class === 'open' && isInside(from.entry, join(folders.root, file.path)),
    )
    if (settings) {
      throw new Error(
        `Refused: ${settings.path} holds a secret, which might not be recognised under another name. Ask the user to move it.`,
      )
    }

    const taken = statsOf(to.entry)
    // Where the file system ignores case, a rename that changes only case finds the file itself.
    const recased = taken?.ino === moved.ino && from.entry.toLowerCase() === to.entry.toLowerCase()
    if ((taken && !recased) || (args.to.endsWith('/') && !moved.isDirectory())) {
      throw new Error(
        taken && !taken.isDirectory()
          ? `${to.shown} already exists. Delete it first, or choose another name.`
          : `${to.shown} is a folder. Give the whole new path, name included.`,
      )
    }
    prepareFolder(to, to.entry)
    try {
      renameSync(from.entry, to.entry)
    } catch (error) {
      if (!hasCode(error, 'EXDEV')) throw error
      throw new Error(`${to.shown} is on another disk. Write a copy there, then delete the original.`)
    }
    return { text: `Moved ${from.shown} to ${to.shown}.` }
  },
})
