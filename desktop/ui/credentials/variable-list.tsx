import { createSignal, For, Show } from 'solid-js'
import type { DotenvFile } from '../../../shared-schema/credentials.ts'
import { ConfirmDialog, toast, toastError } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { focusSoon } from '../lib/focus.ts'
import { t } from '../lib/language.ts'
import { LendDialog } from './lend-dialog.tsx'
import { LoanDialog } from './loan-dialog.tsx'
import type { Lending } from './loans.ts'
import { createMarking } from './marking.tsx'
import { strings } from './strings.ts'
import { type RowAction, VariableRow } from './variable-row.tsx'

interface VariableListProps {
  projectId: string
  file: DotenvFile
  lending: Lending
  onChange(name: string): void
}

export function VariableList(props: VariableListProps) {
  const marking = createMarking(() => props.projectId)
  const [dialog, setDialog] = createSignal<{ action: RowAction; name: string }>()
  const nameFor = (action: RowAction) => (dialog()?.action === action ? dialog()!.name : '')

  /** The button that had the focus may be gone. */
  const focusRow = (name: string) =>
    focusSoon(`[data-file="${CSS.escape(props.file.path)}"] [aria-label="${t(strings.actionsFor(name))}"]`)

  function act(action: RowAction, name: string) {
    if (action === 'change') props.onChange(name)
    else if (action === 'revoke') props.lending.revoke(name).then(() => focusRow(name), toastError)
    else setDialog({ action, name })
  }

  function closeLoan() {
    focusRow(dialog()?.name ?? '')
    setDialog(undefined)
  }

  async function remove() {
    const json = { name: nameFor('remove'), file: props.file.path }
    await call(projectApi.env.remove.$post({ param: { projectId: props.projectId }, json }))
    toast(strings.removed(json.name, json.file))
    focusSoon('.side-panel')
  }

  return (
    <>
      <ul class="plain-list card variable-list" data-file={props.file.path}>
        <For each={props.file.variables} keyed={({ name }) => name}>
          {(variable) => (
            <VariableRow
              {...variable()}
              offer={variable().state === 'secret' ? props.lending.offerOf(variable().name) : undefined}
              loans={props.lending.loansOf(variable().name).filter(({ file }) => file === props.file.path)}
              onMark={(mark) => marking.mark(props.file.path, variable().name, mark)}
              onAction={(action) => act(action, variable().name)}
            />
          )}
        </For>
      </ul>
      <marking.Dialog />
      <Show when={props.lending.offerOf(nameFor('lend'))}>
        {(offer) => <LendDialog offer={offer()} lending={props.lending} onClose={closeLoan} />}
      </Show>
      <Show when={nameFor('show-loan')} keyed>
        {(name) => <LoanDialog name={name} lending={props.lending} onClose={closeLoan} />}
      </Show>
      <ConfirmDialog
        open={!!nameFor('remove')}
        onClose={() => setDialog(undefined)}
        title={t(strings.confirmRemove(nameFor('remove')))}
        description={t(strings.confirmRemoveWhy(props.file.path))}
        confirmLabel={t(strings.remove)}
        danger
        onConfirm={remove}
      />
    </>
  )
}
