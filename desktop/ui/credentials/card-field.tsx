import { Dices, Eye, EyeOff, Info } from 'lucide'
import { createSignal, For, Show } from 'solid-js'
import type { CredentialField } from '../../../shared-schema/credentials.ts'
import { shipsToBrowser } from '../../../shared-schema/env-names.ts'
import { Badge, Button, Checkbox, Icon, IconButton, TextField } from '../kit/index.ts'
import { focusGuard } from '../lib/focus.ts'
import { t } from '../lib/language.ts'
import type { CardForm } from './card-form.ts'
import { canGenerate, generateValue } from './generate.ts'
import { MarkButton } from './mark-button.tsx'
import { PasteNotice } from './paste-notice.tsx'
import { strings } from './strings.ts'

export function CardField(props: { form: CardForm; field: CredentialField; alreadySet: boolean }) {
  const id = () => props.field.id
  const draft = () => props.form.of(id())
  const state = () => props.form.stateOf(id())
  const lines = () => draft().value.split('\n').length
  const concerns = () => props.form.concerns().filter(({ names }) => names.includes(id()))
  const error = () => concerns().find(({ level }) => level === 'error')
  const [revealed, setRevealed] = createSignal<boolean>()
  /** A pasted setting is shown. One being typed is not: the start of a password can look like a setting. */
  const shown = () => revealed() ?? (state() === 'public' && props.form.isAsGiven(id()))
  const masked = () => props.field.type === 'password' && !shown()
  const offersPublic = () =>
    props.form.askedBy() === 'agent' && (props.field.type === 'text' || shipsToBrowser(id()))
  let box: HTMLDivElement | undefined

  function paste(event: ClipboardEvent) {
    const input = event.target as HTMLInputElement | HTMLTextAreaElement
    const text = event.clipboardData?.getData('text').replace(/\r\n?/g, '\n').trim()
    if (!text) return
    // An input would drop the line breaks of a private key.
    event.preventDefault()
    const [start, end] = [input.selectionStart ?? 0, input.selectionEnd ?? 0]
    const whole = end - start === input.value.length
    if (!props.form.paste(id(), text, whole)) {
      input.setRangeText(text, start, end, 'end')
      const value = text.includes('\n') && input instanceof HTMLInputElement ? text : input.value
      if (whole) props.form.replace(id(), { value })
      else change(value)
    }
    keepFocus()
  }

  function change(value: string) {
    if (value.includes('\n') !== lines() > 1) keepFocus()
    if (value) props.form.change(id(), { value })
    else props.form.replace(id(), { value })
  }

  function generate() {
    props.form.replace(id(), { value: generateValue(id()) })
    keepFocus()
  }

  /** The input is replaced when a value gains or loses lines, and some buttons go away when pressed. */
  function keepFocus() {
    const guarded = focusGuard()
    setTimeout(() => guarded(() => box?.querySelector<HTMLElement>('input, textarea')?.focus()))
  }

  return (
    <div ref={(element) => (box = element)} class="credential-field" data-masked={masked() ? '' : undefined}>
      <TextField
        label={props.field.label}
        value={draft().value}
        onChange={change}
        onPaste={paste}
        mono
        multiline={lines() > 1}
        rows={lines() > 1 ? 4 : undefined}
        type={lines() > 1 ? undefined : masked() ? 'password' : 'text'}
        required={props.field.required && !props.alreadySet}
        placeholder={props.alreadySet ? t(strings.keepIt) : undefined}
        error={error() && t(error()!.message)}
        trailing={
          <>
            <Show when={!draft().value && canGenerate(id())}>
              <Button size="sm" variant="ghost" icon={Dices} onClick={generate}>
                {t(strings.generate)}
              </Button>
            </Show>
            <Show when={props.field.type === 'password'}>
              <IconButton
                size="sm"
                icon={shown() ? EyeOff : Eye}
                label={t((shown() ? strings.hide : strings.show)(props.field.label))}
                onClick={() => setRevealed(!shown())}
              />
            </Show>
          </>
        }
        description={
          <>
            <span class="credential-facts">
              <Show when={props.field.label !== id()}>
                <code>{id()}</code>
              </Show>
              <Show when={props.form.askedBy() === 'user' && state()}>
                {(mark) => (
                  <MarkButton
                    name={id()}
                    state={mark()}
                    onChange={(next) => props.form.change(id(), { mark: next })}
                  />
                )}
              </Show>
              <Show when={props.alreadySet}>
                <Badge tone={draft().value ? 'warning' : 'success'}>
                  {t(draft().value ? strings.replaces : strings.alreadySet)}
                </Badge>
              </Show>
              <Show when={!props.alreadySet && !props.field.required && !draft().value}>
                <Badge>{t(strings.optional)}</Badge>
              </Show>
              <Show when={lines() > 1}>
                <Badge>{t(strings.lines(lines()))}</Badge>
              </Show>
            </span>
            <bdi>{props.field.helperText}</bdi>
          </>
        }
      />
      <PasteNotice form={props.form} id={id()} onChosen={keepFocus} />
      <div aria-live="polite">
        <For each={concerns().filter(({ level }) => level === 'note')} keyed={({ message }) => message.en}>
          {(note) => (
            <p class="credential-note">
              <Icon icon={Info} size={13} />
              {t(note().message)}
            </p>
          )}
        </For>
      </div>
      <Show when={concerns().some(({ code }) => code === 'dollar')}>
        <Checkbox
          label={t(strings.refersToOthers)}
          checked={draft().quote !== undefined}
          onChange={(refers) => props.form.change(id(), { quote: refers ? '"' : undefined })}
        />
      </Show>
      <Show when={draft().value && offersPublic()}>
        <Checkbox
          label={t(strings.isPublic)}
          checked={draft().mark === 'public'}
          onChange={(isPublic) => props.form.change(id(), { mark: isPublic ? 'public' : undefined })}
        />
      </Show>
    </div>
  )
}
