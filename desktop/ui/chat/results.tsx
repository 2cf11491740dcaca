import { LockKeyhole } from 'lucide'
import { For, Show } from 'solid-js'
import type { FieldOutcome } from '../../../shared-schema/credentials.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import type { ToolView } from '../../../shared-schema/tool-view.ts'
import { ExactText } from '../diff/exact-text.tsx'
import { Callout, Icon } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { Picture } from './picture.tsx'
import './results.css'

const STATUS: Record<FieldOutcome['status'], Localized> = {
  written: { en: 'written', pt: 'gravado' },
  kept: { en: 'kept', pt: 'mantido' },
  skipped: { en: 'skipped', pt: 'ignorado' },
}

/** All that is left of a credential card once it is saved. */
export function SavedNames(props: Omit<Extract<ToolView, { kind: 'credentials' }>, 'kind'>) {
  return (
    <>
      <div class="saved-names" data-tone="vault">
        <p class="row">
          <Icon icon={LockKeyhole} size={14} />
          {t({
            en: `Saved in ${props.file ?? '.env'}. The model was given names only.`,
            pt: `Salvo no ${props.file ?? '.env'}. O modelo recebeu apenas os nomes.`,
          })}
        </p>
        <ul class="plain-list">
          <For each={props.outcomes}>
            {({ name, status }) => (
              <li>
                <code>{name}</code> <span class="muted">{t(STATUS[status])}</span>
              </li>
            )}
          </For>
        </ul>
        <Show when={props.template}>
          <p class="muted">
            {t({
              en: `The new names were added to ${props.template}, with no values.`,
              pt: `Os nomes novos foram adicionados ao ${props.template}, sem valores.`,
            })}
          </p>
        </Show>
      </div>
      <For each={props.warnings}>{(warning) => <Callout tone="warning">{t(warning)}</Callout>}</For>
    </>
  )
}

export function Screenshot(props: Omit<Extract<ToolView, { kind: 'screenshot' }>, 'kind'>) {
  return (
    <figure class="screenshot">
      <Picture image={props.file} title={t({ en: 'Screenshot', pt: 'Captura de tela' })} />
      <figcaption class="muted small">
        <ExactText text={props.url} /> ·{' '}
        {t(
          props.shared
            ? { en: 'Shared with the model.', pt: 'Compartilhada com o modelo.' }
            : { en: 'Only you see this.', pt: 'Só você vê isto.' },
        )}{' '}
        {props.withheld && t(props.withheld)}
      </figcaption>
    </figure>
  )
}
