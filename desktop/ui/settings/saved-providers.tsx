import { Trash2 } from 'lucide'
import { createSignal, For, Show, useContext } from 'solid-js'
import { usualAddress } from '../../../shared-schema/providers.ts'
import type { ModelChoice } from '../../../shared-schema/settings.ts'
import { Badge, ConfirmDialog, IconButton } from '../kit/index.ts'
import { api, call } from '../lib/api.ts'
import { focusSoon } from '../lib/focus.ts'
import { t } from '../lib/language.ts'
import { AppData } from '../shell/app-data.ts'
import { providerName } from './catalogue.ts'
import { modelStrings as strings } from './model-strings.ts'

export const placeName = ({ provider, baseUrl }: ModelChoice): string =>
  baseUrl === usualAddress(provider)
    ? providerName(provider)
    : `${providerName(provider)} (${new URL(baseUrl).host})`

/** The providers that are set up. Pressing one puts it in the form. */
export function SavedProviders(props: { onPick(choice: ModelChoice): void }) {
  const { model } = useContext(AppData)
  const [leaving, setLeaving] = createSignal<ModelChoice>()
  const inUse = (index: number) => index === 0 && model.data()?.choice && !model.data()?.fromEnvironment

  async function remove() {
    await call(api.model.provider.$delete({ json: leaving()! }))
    await model.reload()
    focusSoon('.model-form input:checked')
  }
  return (
    <>
      <Show when={model.data()?.saved.length}>
        <ul class="pick-box plain-list saved-providers" aria-label={t(strings.saved)}>
          <For each={model.data()?.saved} keyed={({ choice }) => choice.provider + choice.baseUrl}>
            {(saved, index) => (
              <li class="row">
                <button type="button" class="popup-item grow" onClick={() => props.onPick(saved().choice)}>
                  <span class="truncate">{placeName(saved().choice)}</span>
                  <span class="mono muted truncate">{saved().choice.model}</span>
                </button>
                <Show when={inUse(index())}>
                  <Badge tone="accent">{t(strings.inUse)}</Badge>
                </Show>
                <IconButton
                  size="sm"
                  icon={Trash2}
                  label={t(strings.removeProvider(placeName(saved().choice)))}
                  onClick={() => setLeaving(saved().choice)}
                />
              </li>
            )}
          </For>
        </ul>
      </Show>
      <ConfirmDialog
        danger
        open={!!leaving()}
        onClose={() => setLeaving(undefined)}
        title={`${t(strings.removeProvider(leaving() ? placeName(leaving()!) : ''))}?`}
        description={t(strings.removeProviderHelp)}
        confirmLabel={t(strings.remove)}
        onConfirm={remove}
      />
    </>
  )
}
