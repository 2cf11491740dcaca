import { Click } from '../workbench/browser/actions.ts'
import { elementEffects, runActions } from './browser/actions.ts'
import { defineTool } from './tool.ts'

export const browserClickTool = defineTool({
  name: 'browser_click',
  description: 'Click an element.',
  schema: Click,
  uses: ['workbench'],
  effects: (args, context) => elementEffects(context, [{ ...args, action: 'click' }]),
  run: (args, context) => runActions(context, [{ ...args, action: 'click' }]),
})
