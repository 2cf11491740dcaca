import { UserRoundCog } from 'lucide'
import { createMemo, createSignal, createUniqueId, For, onSettled, Show, untrack } from 'solid-js'
import type { ApprovalAnswer, EventOf } from '../../../shared-schema/session.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import type { Preview } from '../../../shared-schema/tool-view.ts'
import { DiffView } from '../diff/diff-view.tsx'
import { ExactText, revealed } from '../diff/exact-text.tsx'
import { Button, Checkbox, ErrorCallout, TextField, TierBadge } from '../kit/index.ts'
import { call } from '../lib/api.ts'
import { focusAfter } from '../lib/focus.ts'
import { t } from '../lib/language.ts'
import { createTask } from '../lib/task.ts'
import { goToPrompt } from '../shell/commands.ts'
import { useChat } from './context.ts'
import { createNoteDraft } from './note-drafts.ts'
import { CommandText } from './output.tsx'
import { sessionApi } from './session.ts'
import { strings } from './strings.ts'
import './approval.css'

/** A prompt can appear right under a click that was meant for the one before it. */
const ARMING_MS = 450

const FILE_QUESTIONS = {
  created: { en: 'Create this file?', pt: 'Criar este arquivo?' },
  edited: { en: 'Apply this edit?', pt: 'Aplicar esta alteração?' },
  deleted: { en: 'Delete this file?', pt: 'Excluir este arquivo?' },
}

export function question(preview: Preview): Localized {
  if (preview.kind === 'diff') return FILE_QUESTIONS[preview.diff.change]
  if (preview.kind === 'action') {
    const count = preview.steps?.length
    return count
      ? { en: `Do these ${count} things, in order?`, pt: `Fazer estas ${count} ações, em ordem?` }
      : preview.summary
  }
  const lines = preview.command.split('\n').length
  return lines > 1
    ? { en: `Run these ${lines} lines?`, pt: `Executar estas ${lines} linhas?` }
    : { en: 'Run this command?', pt: 'Executar este comando?' }
}

export function Approval(props: { approval: EventOf<'approval'> }) {
  const chat = useChat()
  const titleId = createUniqueId()
  const preview = createMemo(() => props.approval.preview)
  const [armed, setArmed] = createSignal(false)
  const [always, setAlways] = createSignal(false)
  const [note, setNote] = createNoteDraft(untrack(() => props.approval.id))
  /** A note that is only shown again must not take the focus. */
  let focusNote = false
  onSettled(() => {
    const timer = setTimeout(() => setArmed(true), ARMING_MS)
    return () => clearTimeout(timer)
  })

  const answer = createTask(async (json: ApprovalAnswer) => {
    const param = { ...chat.session.param(), id: props.approval.id }
    await focusAfter(call(sessionApi.approvals[':id'].$post({ param, json })), chat.focusComposer)
  })
  const decline = () => answer.run({ allow: false, note: note()?.trim() || undefined })
  function startNote(): void {
    focusNote = true
    setNote('')
  }
  function dropNote(): void {
    setNote(undefined)
    goToPrompt()
  }
  const ownCommand = () => {
    const shown = preview()
    return shown.kind === 'command' && props.approval.tool === 'run_command' ? shown.command : undefined
  }
  /** A question about what a command did, whose answer the model does not wait for. */
  const afterwards = () => props.approval.tool === 'run_command' && preview().kind === 'action'
  const authorAnswers = () => (
    <>
      <Button variant="primary" onClick={decline}>
        {t({ en: 'Keep it hidden', pt: 'Manter oculto' })}
      </Button>
      <Button disabled={!armed()} onClick={() => answer.run({ allow: true, madeByCommand: true })}>
        {t({ en: 'The command made it', pt: 'O comando o criou' })}
      </Button>
    </>
  )
  const keepAnswers = () => (
    <>
      <Button variant="primary" onClick={decline}>
        {t({ en: 'Set them aside', pt: 'Separá-los' })}
      </Button>
      <Button disabled={!armed()} onClick={() => answer.run({ allow: true, keep: true })}>
        {t({ en: 'They are mine: keep them', pt: 'São meus: manter' })}
      </Button>
    </>
  )

  return (
    <div class="approval" role="group" aria-labelledby={titleId} data-tier={props.approval.verdict}>
      <div class="approval-header">
        <p id={titleId} class="approval-title">
          {revealed(t(question(preview())), 'name')}
        </p>
        <TierBadge tier={props.approval.verdict} />
      </div>
      {renderPreview(preview())}
      <Show when={props.approval.verdict !== 'diff'}>
        <p class="approval-reason">{revealed(t(props.approval.reason))}</p>
      </Show>
      <Show when={props.approval.verdict === 'ask' && props.approval.grant?.length}>
        <div class="approval-grant">
          <Checkbox
            label={t({ en: 'Always allow this in this project', pt: 'Sempre permitir isto neste projeto' })}
            checked={always()}
            onChange={setAlways}
          />
          <For each={props.approval.grant}>{(grant) => <ExactText text={grant} />}</For>
        </div>
      </Show>
      <Show when={note() !== undefined}>
        <TextField
          hideLabel
          label={t({ en: 'Note to the model', pt: 'Nota para o modelo' })}
          placeholder={t({
            en: 'What should it do instead? Enter declines.',
            pt: 'O que fazer em vez disso? Enter recusa.',
          })}
          maxlength={10_000}
          value={note() ?? ''}
          onChange={setNote}
          ref={(input) => focusNote && setTimeout(() => input.focus())}
          onKeyDown={(event) => event.key === 'Enter' && !event.isComposing && !event.repeat && decline()}
        />
      </Show>
      <ErrorCallout error={answer.error()} />
      <div class="approval-actions">
        {/* With a note open there is no Yes, on which Tab and Enter would land. */}
        <Show
          when={note() === undefined}
          fallback={
            <>
              <Button variant="primary" onClick={decline}>
                {t({ en: 'Decline', pt: 'Recusar' })}
              </Button>
              <Button onClick={dropNote}>{t(strings.cancel)}</Button>
            </>
          }
        >
          <Show
            when={!props.approval.asksAuthor && !props.approval.offersKeep}
            fallback={props.approval.offersKeep ? keepAnswers() : authorAnswers()}
          >
            <Button
              variant={props.approval.verdict === 'forced' ? 'danger' : 'primary'}
              disabled={!armed()}
              onClick={() => answer.run({ allow: true, always: always() })}
            >
              {t({ en: 'Yes', pt: 'Sim' })}
            </Button>
            <Button onClick={decline}>{t({ en: 'No', pt: 'Não' })}</Button>
            <Show when={!afterwards()}>
              <Button variant="ghost" onClick={startNote}>
                {t({ en: 'Decline with a note', pt: 'Recusar com nota' })}
              </Button>
            </Show>
          </Show>
        </Show>
        <Show when={ownCommand()}>
          {(command) => (
            <Button
              variant="ghost"
              class="approval-own"
              icon={UserRoundCog}
              onClick={() =>
                chat.open({ kind: 'run-myself', command: command(), promptId: props.approval.id })
              }
            >
              {t(strings.runMyself)}
            </Button>
          )}
        </Show>
      </div>
    </div>
  )
}

function renderPreview(preview: Preview) {
  if (preview.kind === 'diff') return <DiffView diff={preview.diff} bounded />
  if (preview.kind === 'command') return <CommandText command={preview.command} />
  return (
    <>
      <Show when={preview.steps}>
        <ol class="approval-steps">
          <For each={preview.steps}>{(step) => <li>{revealed(t(step), 'name')}</li>}</For>
        </ol>
      </Show>
      <Show when={preview.detail}>{(detail) => <pre class="command exact">{revealed(detail())}</pre>}</Show>
    </>
  )
}
