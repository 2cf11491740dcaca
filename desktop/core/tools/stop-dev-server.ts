import * as z from 'zod'
import { defineTool } from './tool.ts'

export const stopDevServerTool = defineTool({
  name: 'stop_dev_server',
  description: 'Stop the dev server.',
  schema: z.object({}),
  uses: ['workbench'],
  effects: () => [
    {
      kind: 'action',
      verdict: 'auto',
      summary: { en: 'Stop the dev server', pt: 'Parar o servidor de desenvolvimento' },
      reason: { en: 'It changes no file.', pt: 'Não altera nenhum arquivo.' },
    },
  ],
  async run(_, { workbench }) {
    const server = await workbench.devServer()
    return { text: (await server.stop()) ? 'The dev server has stopped.' : 'No dev server is running.' }
  },
})
