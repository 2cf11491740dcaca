import * as z from 'zod'
import { ElementAction } from '../workbench/browser/actions.ts'
import { elementEffects, runActions } from './browser/actions.ts'
import { defineTool } from './tool.ts'

/** As many as a user will still read before saying yes. */
const MAX_ACTIONS = 8

export const browserActionsTool = defineTool({
  name: 'browser_actions',
  description:
    'Do several things on the current page, in order, under one approval: fill in a form and submit it, say. ' +
    'It stops if the page is left or an element changes.',
  schema: z.object({ actions: z.array(ElementAction).min(1).max(MAX_ACTIONS) }),
  uses: ['workbench'],
  effects: ({ actions }, context) => elementEffects(context, actions),
  run: ({ actions }, context) => runActions(context, actions),
})
