import { ArrowUpDown, EyeOff, FileLock, LockKeyhole } from 'lucide'
import { createUniqueId, For, Show } from 'solid-js'
import type { CredentialSubmission, FieldOutcome } from '../../../shared-schema/credentials.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { Button, Callout, Checkbox, ErrorCallout, Icon } from '../kit/index.ts'
import { ApiError, call, projectApi } from '../lib/api.ts'
import { focusGuard, onControl } from '../lib/focus.ts'
import { t } from '../lib/language.ts'
import { createTask } from '../lib/task.ts'
import { CardField } from './card-field.tsx'
import { type CardInput, createCardForm } from './card-form.ts'
import { CardLoan } from './card-loan.tsx'
import { strings } from './strings.ts'
import './credential-card.css'

export interface SavedCard {
  outcomes: FieldOutcome[]
  warnings: Localized[]
  file: string
  template?: string
}

interface CredentialCardProps extends CardInput {
  serviceName: string
  alreadySet: string[]
  /** Takes the submission over. Without it, the card saves by itself and calls `onSaved`. */
  onSubmit?(submission: CredentialSubmission): Promise<unknown>
  onCancel(): unknown
  onSaved?(saved: SavedCard): void
  /** Gives the focus a place after a save, which takes the card away. */
  focusNext(): void
}

export function CredentialCard(props: CredentialCardProps) {
  const form = createCardForm(props)
  const titleId = createUniqueId()
  const file = () => props.file ?? '.env'
  let element: HTMLFormElement | undefined

  async function store(submission: CredentialSubmission) {
    const json = { fields: props.fields, file: props.file, submission }
    const saved = await call(projectApi.env.$post({ param: { projectId: props.projectId }, json }))
    props.onSaved?.(saved)
  }
  const focusProblem = () =>
    element?.querySelector<HTMLElement>('[aria-invalid=true], .credential-warning input')?.focus()
  const save = createTask(async (untrack: boolean = false) => {
    const guarded = focusGuard(onControl)
    if (!(await form.passes())) return setTimeout(() => guarded(focusProblem))
    await (props.onSubmit ?? store)({ ...form.submission(), untrack })
    guarded(props.focusNext)
  })
  function swap() {
    form.swap()
    // The button goes away with the mistake.
    element?.querySelector<HTMLElement>('[type=submit]')?.focus()
  }
  const isTracked = () => {
    const error = save.error()
    return error instanceof ApiError && error.code === 'env-tracked'
  }
  const warnings = () => form.concerns().filter(({ level }) => level === 'warning')
  const keepsAll = () => form.isEmpty() && props.fields.some(({ id }) => props.alreadySet.includes(id))

  return (
    <form
      ref={(node) => (element = node)}
      class="credential-card"
      aria-labelledby={titleId}
      autocomplete="off"
      novalidate
      onSubmit={(event) => {
        event.preventDefault()
        void save.run()
      }}
    >
      <div class="credential-head">
        <div class="credential-seal">
          <Icon icon={LockKeyhole} size={18} />
        </div>
        <div class="grow">
          <p class="credential-origin">{t(strings.secureForm)}</p>
          <p class="credential-title" id={titleId}>
            {t(strings.title(props.serviceName))}
          </p>
        </div>
        <ul class="credential-promises">
          <li>
            <Icon icon={FileLock} size={14} />
            {t(strings.goesTo(file()))}
          </li>
          <li>
            <Icon icon={EyeOff} size={14} />
            {t(props.askedBy === 'agent' ? strings.unseen : strings.secretsUnseen)}
          </li>
        </ul>
      </div>

      <div class="credential-body">
        <For each={props.fields} keyed={({ id }) => id}>
          {(field) => (
            <>
              <CardField form={form} field={field()} alreadySet={props.alreadySet.includes(field().id)} />
              <Show when={form.swapAfter() === field().id}>
                <Button class="credential-swap" size="sm" icon={ArrowUpDown} onClick={swap}>
                  {t(strings.swap)}
                </Button>
              </Show>
            </>
          )}
        </For>
        <Show when={props.askedBy === 'agent'}>
          <CardLoan form={form} />
        </Show>
        <Show when={warnings().length}>
          <div class="credential-warning" role="alert">
            <Callout tone="warning">
              <For each={warnings()}>{({ message }) => <p>{t(message)}</p>}</For>
              <Checkbox label={t(strings.saveAnyway)} checked={form.accepted()} onChange={form.setAccepted} />
            </Callout>
          </div>
        </Show>
        <Show when={isTracked()} fallback={<ErrorCallout error={save.error()} />}>
          <Callout
            tone="danger"
            title={t(strings.tracked(file()))}
            action={
              <Button size="sm" onClick={() => save.run(true)}>
                {t(strings.untrackAndSave)}
              </Button>
            }
          >
            {t(strings.trackedWhy)}
          </Callout>
        </Show>
        <div class="row wrap end credential-actions">
          <Button onClick={() => props.onCancel()}>{t(strings.cancel)}</Button>
          <Button type="submit" variant="primary" icon={LockKeyhole} busy={save.busy()}>
            {t(keepsAll() ? strings.keep : strings.save(file().split('/').pop()!))}
          </Button>
        </div>
      </div>
    </form>
  )
}
