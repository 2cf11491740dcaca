import * as z from 'zod'
import { TestStep } from '../../../shared-schema/tool-view.ts'
import { browserOf } from './browser/actions.ts'
import { defineTool } from './tool.ts'

const Step = TestStep.extend({
  actions: z
    .array(z.int().min(0))
    .max(100)
    .optional()
    .describe('The numbers of the browser actions that show it'),
})

export const reportTestResultTool = defineTool({
  name: 'report_test_result',
  description:
    'End a browser test: report each step as you saw it, and close the browser. ' +
    'A step that cites no action is shown as only your word.',
  schema: z.object({ steps: z.array(Step).min(1).max(100) }),
  uses: ['workbench'],
  effects: () => [],
  async run({ steps }, context) {
    const { actions, opened } = (await browserOf(context)).actionLog
    await context.workbench.closeBrowser(context.session.id)
    const withActions = steps.map(({ actions: cited = [], ...step }) => ({
      ...step,
      seen: actions.filter((_, at) => cited.includes(at + 1)),
    }))
    const others = actions.filter((action) => !withActions.some(({ seen }) => seen.includes(action)))
    const passedCount = steps.filter((step) => step.passed).length
    const passed = opened && passedCount === steps.length
    const text = opened
      ? `Reported to the user: ${passed ? 'PASS' : 'FAIL'}, ${passedCount} of ${steps.length} steps passed.`
      : 'Reported to the user: NOT TESTED, since no page was opened with browser_navigate.'
    return { text, view: { kind: 'report', passed, opened, steps: withActions, others } }
  },
})
