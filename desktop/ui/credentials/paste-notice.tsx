import { ClipboardCheck } from 'lucide'
import { For, Show } from 'solid-js'
import { Button, Icon } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import type { CardForm } from './card-form.ts'
import type { FieldPaste } from './paste.ts'
import { strings } from './strings.ts'

function describe(reading: FieldPaste, id: string) {
  if (reading.kind === 'choice') return t(strings.whichValue(id))
  if (reading.kind === 'unwrapped')
    return t(reading.name ? strings.tookValue(reading.name) : strings.tookQuotes)
  const { values, unused, strayLines } = reading
  const filled = t(strings.filled(values.size, unused))
  return strayLines.length ? `${filled} ${t(strings.strayLines(strayLines))}` : filled
}

/** Says what became of a paste into this field, since the mask hides it. */
export function PasteNotice(props: { form: CardForm; id: string; onChosen(): void }) {
  const paste = () => (props.form.lastPaste()?.id === props.id ? props.form.lastPaste() : undefined)
  const choices = () => {
    const reading = paste()?.reading
    return reading?.kind === 'choice' ? [...reading.values] : []
  }
  function choose(value: Parameters<CardForm['replace']>[1]) {
    props.form.replace(props.id, value)
    props.onChosen()
  }
  return (
    <Show when={paste()}>
      {(shown) => (
        <div class="credential-paste">
          <p class="credential-note" role="status">
            <Icon icon={ClipboardCheck} size={13} />
            {describe(shown().reading, props.id)}
          </p>
          <Show when={shown().reading.kind !== 'spread'}>
            <div class="row wrap">
              <For each={choices()}>
                {([name, value]) => (
                  <Button size="sm" class="mono" onClick={() => choose(value)}>
                    {name}
                  </Button>
                )}
              </For>
              <Button size="sm" variant="ghost" onClick={() => choose({ value: shown().text })}>
                {t(strings.keepAsPasted)}
              </Button>
            </div>
          </Show>
        </div>
      )}
    </Show>
  )
}
