import { Globe, Info, TriangleAlert } from 'lucide'
import { For, Show } from 'solid-js'
import { describeHost } from '../../../shared-schema/loan-text.ts'
import { Checkbox, Icon } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import type { CardForm } from './card-form.ts'
import { loanStrings as strings } from './loan-strings.ts'

/** The offer to lend a card's keys as they are saved. Once ticked, it says where each would go. */
export const CardLoan = (props: { form: CardForm }) => (
  <div class="credential-loan">
    <Checkbox
      label={t(strings.onCard)}
      description={t(strings.onCardWhy)}
      checked={props.form.lends()}
      onChange={props.form.setLends}
    />
    <div aria-live="polite">
      <Show when={props.form.lends()}>
        <For each={props.form.destinations()} keyed={({ name }) => name}>
          {(destination) => (
            <p class="credential-note">
              <Icon icon={destination().live || destination().remote ? TriangleAlert : Globe} size={13} />
              <span>
                <code>{destination().name}</code> → {t(describeHost(destination()))}
              </span>
            </p>
          )}
        </For>
        <Show when={props.form.isChecked() && !props.form.destinations().length}>
          <p class="credential-note">
            <Icon icon={Info} size={13} />
            {t(strings.noHost)}
          </p>
        </Show>
      </Show>
    </div>
  </div>
)
