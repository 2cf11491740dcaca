import * as z from 'zod'
import { PathArgument } from '../files/path-argument.ts'
import { applyChange, FileText, planChange } from './editing/file-change.ts'
import { replaceText } from './editing/replace-text.ts'
import { defineTool } from './tool.ts'

export const editFileTool = defineTool({
  name: 'edit_file',
  description:
    'Replaces oldText with newText in a file. oldText must match exactly, apart from line endings, and in one place only unless replaceAll is set.',
  schema: z.object({
    path: PathArgument,
    oldText: FileText.min(1),
    newText: FileText,
    replaceAll: z.boolean().optional(),
  }),
  uses: ['secrets', 'permissions'],
  effects: ({ path }) => [{ kind: 'write', path }],
  change: (edit, context) =>
    planChange(edit.path, context, (before, { shown }) => {
      if (before === null) throw new Error(`${shown} does not exist. Use create_file to make it.`)
      return replaceText(before, edit, context.secrets.scrubber.find(before))
    }),
  run: ({ path }, context) => applyChange(path, context),
})
