import { Circle, CircleCheck, CircleDot } from 'lucide'
import { For } from 'solid-js'
import type { Todo } from '../../../shared-schema/todos.ts'
import { Icon } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import './todo-list.css'

const STATUS = {
  pending: { icon: Circle, label: { en: 'To do:', pt: 'A fazer:' } },
  in_progress: { icon: CircleDot, label: { en: 'Under way:', pt: 'Em andamento:' } },
  completed: { icon: CircleCheck, label: { en: 'Done:', pt: 'Feito:' } },
}

export function TodoList(props: { todos: Todo[] }) {
  return (
    <ul class="todo-list" aria-label={t({ en: 'To-do list', pt: 'Lista de tarefas' })}>
      <For each={props.todos}>
        {(todo) => (
          <li data-status={todo.status}>
            <Icon icon={STATUS[todo.status].icon} size={14} />
            <span class="visually-hidden">{t(STATUS[todo.status].label)}</span>
            <span>{todo.content}</span>
          </li>
        )}
      </For>
    </ul>
  )
}
