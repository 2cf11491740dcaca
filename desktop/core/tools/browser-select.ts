import { Select } from '../workbench/browser/actions.ts'
import { elementEffects, runActions } from './browser/actions.ts'
import { defineTool } from './tool.ts'

export const browserSelectTool = defineTool({
  name: 'browser_select',
  description: 'Choose an option of a <select> by its label or value.',
  schema: Select,
  uses: ['workbench'],
  effects: (args, context) => elementEffects(context, [{ ...args, action: 'select' }]),
  run: (args, context) => runActions(context, [{ ...args, action: 'select' }]),
})
