import type { JSX } from '@solidjs/web'
import { ArrowUp, Square } from 'lucide'
import { createMemo, createSignal, flush, Show } from 'solid-js'
import { Button, IconButton } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { AttachButton } from './attach-button.tsx'
import { isMeant, triggerAt } from './completion.ts'
import { recall } from './history.ts'
import { createSuggestions, type Suggestion, SuggestionList, SUGGESTIONS_ID } from './suggestions.tsx'
import './composer.css'

interface Props {
  projectId: string
  text: string
  placeholder: string
  running: boolean
  /** Shown above the text. */
  images: JSX.Element
  hasImages: boolean
  history(): string[]
  onFiles(files: File[]): void
  onInput(text: string): void
  onSend(text: string): void
  onStop(): void
  /** Controls for the bar under the text. */
  children: JSX.Element
}

export function Composer(props: Props) {
  let field!: HTMLTextAreaElement
  /** Undefined while nothing should be suggested: after Escape, a recalled message or a loss of focus. */
  const [caret, setCaret] = createSignal<number>()
  const trigger = createMemo(() => (caret() === undefined ? undefined : triggerAt(props.text, caret()!)), {
    equals: (a, b) => JSON.stringify(a) === JSON.stringify(b),
  })
  const suggestions = createSuggestions(() => props.projectId, trigger)
  const suggesting = () => suggestions().length > 0
  /** The suggestion that Enter takes; -1 while Enter should send the text as it is. */
  const [active, setActive] = createSignal((): number => {
    const { kind, query = '' } = trigger() ?? {}
    return suggestions().findIndex(({ label }) => kind === 'command' || isMeant(query, label))
  })

  function replaceText(text: string, position: number): void {
    props.onInput(text)
    setCaret(undefined)
    flush()
    field.setSelectionRange(position, position)
  }

  function send(text = props.text): void {
    setCaret(undefined)
    if (text.trim() || props.hasImages) props.onSend(text.trim())
    field.focus()
  }

  /** Enter or a click carries out a command at once; `/te2e` first leaves room to say what to test. */
  function choose({ insert }: Suggestion, run: boolean): void {
    const { kind, start, end } = trigger()!
    const [before, after] = [props.text.slice(0, start), props.text.slice(end).replace(/^ /, '')]
    if (run && kind === 'command' && !after && (insert !== '/te2e' || props.text === insert)) send(insert)
    else replaceText(`${before}${insert} ${after}`, start + insert.length + 1)
  }

  /** Gives false for a key that is left to the text field. */
  function handle({ key, repeat }: KeyboardEvent): unknown {
    if (suggesting()) {
      const count = suggestions().length
      if (key === 'ArrowDown' || key === 'ArrowUp')
        return setActive((key === 'ArrowUp' ? Math.max(active(), 0) + count - 1 : active() + 1) % count)
      if (key === 'Tab' || (key === 'Enter' && active() >= 0))
        return choose(suggestions()[Math.max(active(), 0)]!, key === 'Enter')
      if (key === 'Escape') return setCaret(undefined)
    }
    // An Enter still held from answering a prompt must not send the draft.
    if (key === 'Enter') return repeat || send()
    if (key === 'Escape' && props.running) return repeat || props.onStop()
    if (key !== 'ArrowUp' && key !== 'ArrowDown') return false
    const recalled = recall(props.history(), props.text, field.selectionStart, key)
    return (
      recalled !== undefined &&
      replaceText(recalled, key === 'ArrowUp' && recalled.includes('\n') ? 0 : recalled.length)
    )
  }

  function takeFiles(event: Event, data: DataTransfer | null): void {
    // Spreadsheets and word processors put a picture of the copied text beside the text.
    const isText = data?.types.includes('text/plain') && data.types.includes('text/html')
    if (!data?.files.length || isText) return
    event.preventDefault()
    props.onFiles([...data.files])
  }

  return (
    <div
      class="composer"
      onDragOver={(event) => event.dataTransfer?.types.includes('Files') && event.preventDefault()}
      onDrop={(event) => takeFiles(event, event.dataTransfer)}
    >
      <Show when={suggesting()}>
        <SuggestionList
          suggestions={suggestions()}
          active={active()}
          onChoose={(choice) => choose(choice, true)}
        />
      </Show>
      {props.images}
      <textarea
        ref={field}
        data-composer
        rows={1}
        aria-label={t({ en: 'Message', pt: 'Mensagem' })}
        aria-autocomplete="list"
        aria-controls={suggesting() ? SUGGESTIONS_ID : undefined}
        aria-activedescendant={active() >= 0 ? `${SUGGESTIONS_ID}-${active()}` : undefined}
        // A browser's spelling service can send the text away, and a pasted key with it.
        spellcheck="false"
        autocomplete="off"
        placeholder={props.placeholder}
        value={props.text}
        onInput={() => {
          props.onInput(field.value)
          setCaret(field.selectionStart)
        }}
        onPaste={(event) => takeFiles(event, event.clipboardData)}
        onKeyUp={() => caret() !== undefined && setCaret(field.selectionStart)}
        onClick={() => setCaret(undefined)}
        onBlur={() => setCaret(undefined)}
        onKeyDown={(event) => {
          if (!event.isComposing && !event.shiftKey && handle(event) !== false) event.preventDefault()
        }}
      />
      <div class="composer-bar">
        {props.children}
        <AttachButton
          onFiles={(files) => {
            props.onFiles(files)
            field.focus()
          }}
        />
        <Show when={props.running}>
          <Button size="sm" icon={Square} class="composer-stop" title="Esc" onClick={() => props.onStop()}>
            {t({ en: 'Stop', pt: 'Parar' })}
          </Button>
        </Show>
        <IconButton
          size="sm"
          variant="primary"
          icon={ArrowUp}
          label={t(
            props.running ? { en: 'Add to the queue', pt: 'Pôr na fila' } : { en: 'Send', pt: 'Enviar' },
          )}
          shortcut="Enter"
          disabled={!props.text.trim() && !props.hasImages}
          onClick={() => send()}
        />
      </div>
    </div>
  )
}
