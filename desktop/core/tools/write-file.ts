import * as z from 'zod'
import { PathArgument } from '../files/path-argument.ts'
import { applyChange, FileText, planChange } from './editing/file-change.ts'
import { inStyleOf } from './editing/replace-text.ts'
import { defineTool } from './tool.ts'

export const writeFileTool = defineTool({
  name: 'write_file',
  description:
    'Writes a whole text file, making it and its folders if needed. Prefer edit_file to change part of a file.',
  schema: z.object({ path: PathArgument, content: FileText }),
  uses: ['secrets', 'permissions'],
  effects: ({ path }) => [{ kind: 'write', path }],
  change: ({ path, content }, context) =>
    planChange(path, context, (before) => (before === null ? content : inStyleOf(before, content))),
  run: ({ path }, context) => applyChange(path, context),
})
