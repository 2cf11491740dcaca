import { Type } from '../workbench/browser/actions.ts'
import { elementEffects, runActions } from './browser/actions.ts'
import { defineTool } from './tool.ts'

export const browserTypeTool = defineTool({
  name: 'browser_type',
  description: "Replace a field's text. `submit` then presses Enter.",
  schema: Type,
  uses: ['workbench'],
  effects: (args, context) => elementEffects(context, [{ ...args, action: 'type' }]),
  run: (args, context) => runActions(context, [{ ...args, action: 'type' }]),
})
