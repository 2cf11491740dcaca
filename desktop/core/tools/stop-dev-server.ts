import * as z from 'zod'
import { defineTool } from './tool.ts'

export const stopDevServerTool = defineTool({
  name: 'stop_dev_server',
  description: 'Stop the dev server.',
  schema: z.object({}),
  uses: ['workbench'],
  effects: () => [],
  async run(_, { workbench }) {
    const server = await workbench.devServer()
    return { text: (await server.stop()) ? 'The dev server has stopped.' : 'No dev server is running.' }
  },
})
