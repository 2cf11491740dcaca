import * as z from 'zod'
import { Todo } from '../../../shared-schema/todos.ts'
import { defineTool } from './tool.ts'

export const updateTodosTool = defineTool({
  name: 'update_todos',
  description:
    'Shows the user your to-do list for a task of several steps. Send the whole list each time, and update it as you go.',
  schema: z.object({ todos: z.array(Todo).max(50) }),
  uses: [],
  effects: () => [],
  async run({ todos }) {
    const done = todos.filter(({ status }) => status === 'completed').length
    return { text: `${done} of ${todos.length} done.`, view: { kind: 'todos', todos } }
  },
})
