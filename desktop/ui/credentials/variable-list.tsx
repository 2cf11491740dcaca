import { Eye, LockKeyhole, Pencil, Trash } from 'lucide'
import { createSignal, For, Show } from 'solid-js'
import type { DotenvFile, Mark } from '../../../shared-schema/credentials.ts'
import { Badge, ConfirmDialog, Menu, MenuItem, MenuSeparator, toast } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { focusSoon } from '../lib/focus.ts'
import { t } from '../lib/language.ts'
import { MarkButton } from './mark-button.tsx'
import { createMarking } from './marking.tsx'
import { strings } from './strings.ts'

interface VariableListProps {
  projectId: string
  file: DotenvFile
  onChange(name: string): void
}

export function VariableList(props: VariableListProps) {
  const marking = createMarking(() => props.projectId)
  const mark = (name: string, to: Mark) => marking.mark(props.file.path, name, to)
  const [removing, setRemoving] = createSignal('')

  async function remove() {
    const json = { name: removing(), file: props.file.path }
    await call(projectApi.env.remove.$post({ param: { projectId: props.projectId }, json }))
    toast(strings.removed(json.name, json.file))
    // The row that had the focus is gone.
    focusSoon('.side-panel')
  }

  return (
    <>
      <ul class="plain-list card variable-list">
        <For each={props.file.variables} keyed={({ name }) => name}>
          {(variable) => {
            const name = () => variable().name
            const state = () => {
              const { state } = variable()
              return state === 'empty' ? undefined : state
            }
            return (
              <li>
                <span class="mono grow">{name()}</span>
                <Show when={state()} fallback={<Badge>{t(strings.empty)}</Badge>}>
                  {(shown) => (
                    <MarkButton name={name()} state={shown()} onChange={(to) => mark(name(), to)} />
                  )}
                </Show>
                <Menu size="sm" label={t(strings.actionsFor(name()))}>
                  <MenuItem icon={Pencil} onSelect={() => props.onChange(name())}>
                    {t(strings.change)}
                  </MenuItem>
                  <Show when={state() === 'secret'}>
                    <MenuItem icon={Eye} onSelect={() => mark(name(), 'public')}>
                      {t(strings.markPublic)}
                    </MenuItem>
                  </Show>
                  <Show when={state() === 'public'}>
                    <MenuItem icon={LockKeyhole} onSelect={() => mark(name(), 'secret')}>
                      {t(strings.markSecret)}
                    </MenuItem>
                  </Show>
                  <MenuSeparator />
                  <MenuItem icon={Trash} danger onSelect={() => setRemoving(name())}>
                    {t(strings.remove)}
                  </MenuItem>
                </Menu>
              </li>
            )
          }}
        </For>
      </ul>
      <marking.Dialog />
      <ConfirmDialog
        open={!!removing()}
        onClose={() => setRemoving('')}
        title={t(strings.confirmRemove(removing()))}
        description={t(strings.confirmRemoveWhy(props.file.path))}
        confirmLabel={t(strings.remove)}
        danger
        onConfirm={remove}
      />
    </>
  )
}
