import * as z from 'zod'
import { ProcessName } from '../../../shared-schema/dev-server.ts'
import { defineTool } from './tool.ts'

export const stopProcessTool = defineTool({
  name: 'stop_process',
  description: 'Stop a background process.',
  schema: z.object({ name: ProcessName }),
  uses: ['workbench'],
  effects: ({ name }) => [
    {
      kind: 'action',
      verdict: 'auto',
      summary: { en: `Stop the process ${name}`, pt: `Parar o processo ${name}` },
      reason: { en: 'It changes no file.', pt: 'Não altera nenhum arquivo.' },
    },
  ],
  async run({ name }, { workbench }) {
    const stopped = await (await workbench.processes()).get(name).stop()
    return { text: `The process ${name} ${stopped ? 'has stopped' : 'was not running'}.` }
  },
})
