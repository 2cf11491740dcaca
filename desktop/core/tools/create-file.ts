import * as z from 'zod'
import { PathArgument } from '../files/path-argument.ts'
import { applyChange, FileText, planChange } from './editing/file-change.ts'
import { defineTool } from './tool.ts'

export const createFileTool = defineTool({
  name: 'create_file',
  description:
    'Makes a new text file, and its folders if needed. Fails if the file exists. A name that contains "secret", "token" or "key" is refused.',
  schema: z.object({ path: PathArgument, content: FileText }),
  uses: ['secrets', 'permissions'],
  effects: ({ path }) => [{ kind: 'write', path }],
  change: ({ path, content }, context) =>
    planChange(path, context, (before, { shown }) => {
      if (before !== null)
        throw new Error(`${shown} already exists. Use edit_file, or write_file to replace it.`)
      return content
    }),
  run: ({ path }, context) => applyChange(path, context),
})
