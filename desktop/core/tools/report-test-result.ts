import * as z from 'zod'
import { TestStep } from '../../../shared-schema/tool-view.ts'
import { defineTool } from './tool.ts'

export const reportTestResultTool = defineTool({
  name: 'report_test_result',
  description: 'End a browser test: report each step as you saw it, and close the browser.',
  schema: z.object({ steps: z.array(TestStep).min(1).max(100) }),
  uses: ['workbench'],
  effects: () => [],
  async run({ steps }, { workbench, session }) {
    await workbench.closeBrowser(session.id)
    const failed = steps.filter((step) => !step.passed).length
    return {
      text: `Reported to the user: ${failed ? 'FAIL' : 'PASS'}, ${steps.length - failed} of ${steps.length} steps passed.`,
      view: { kind: 'report', passed: failed === 0, steps },
    }
  },
})
