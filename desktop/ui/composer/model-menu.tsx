import type { JSX } from '@solidjs/web'
import { Check, ChevronDown, Settings } from 'lucide'
import { For, Show, untrack, useContext } from 'solid-js'
import { effortAmong, isNamed, recognised } from '../../../shared-schema/providers.ts'
import type { ModelChoice } from '../../../shared-schema/settings.ts'
import { Icon, Menu, MenuItem, MenuSeparator, toastError } from '../kit/index.ts'
import { api, call, messageOf } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { openSettings } from '../lib/navigation.ts'
import { createQuery } from '../lib/query.ts'
import { createCatalogue } from '../settings/catalogue.ts'
import { modelStrings } from '../settings/model-strings.ts'
import { placeName } from '../settings/saved-providers.tsx'
import { AppData } from '../shell/app-data.ts'

const choose = (json: ModelChoice) => void call(api.model.$put({ json })).catch(toastError)

/** Switches the provider, the model or its effort. A change applies from the next request. */
export function ModelMenu(props: { choice: ModelChoice; fromEnvironment: boolean }) {
  return (
    <Menu
      size="sm"
      class="model-menu"
      placement="top-start"
      label={t({ en: `Model: ${props.choice.model}`, pt: `Modelo: ${props.choice.model}` })}
      trigger={
        <>
          <span class="truncate">{props.choice.model}</span>
          <Icon icon={ChevronDown} size={13} />
        </>
      }
    >
      <MenuItem icon={Settings} onSelect={() => openSettings('model')}>
        {t({ en: 'Model settings…', pt: 'Configurações do modelo…' })}
      </MenuItem>
      <MenuSeparator />
      <Show when={props.fromEnvironment} fallback={<Choices choice={recognised(props.choice)} />}>
        <Note text={t({ en: 'COFRE_MODEL sets the model.', pt: 'O modelo é definido por COFRE_MODEL.' })} />
      </Show>
    </Menu>
  )
}

function Choices(props: { choice: ModelChoice }) {
  const { model } = useContext(AppData)
  const choice = untrack(() => props.choice)
  const catalogue = createCatalogue(() => choice.provider)
  const list = createQuery(async () =>
    isNamed(choice.provider) ? catalogue.ids() : (await call(api.model.list.$post({ json: choice }))).models,
  )
  const efforts = () => catalogue.find(choice.model)?.efforts ?? []
  const others = () => model.data()?.saved.slice(1) ?? []
  const waiting = () => t(list.error() ? messageOf(list.error()) : { en: 'Loading…', pt: 'Carregando…' })
  return (
    <>
      <Show when={others().length}>
        <For each={others()}>
          {(other) => (
            <MenuItem onSelect={() => choose(other.choice)}>
              <span class="grow truncate">{other.choice.model}</span>
              <span class="muted truncate">{placeName(other.choice)}</span>
            </MenuItem>
          )}
        </For>
        <MenuSeparator />
      </Show>
      <Show when={efforts().length > 1}>
        <For each={efforts()}>
          {(effort) => (
            <Option inUse={effort === effortAmong(efforts(), choice.effort)} choice={{ ...choice, effort }}>
              {t(modelStrings.effort)}: {t(modelStrings.efforts[effort])}
            </Option>
          )}
        </For>
        <MenuSeparator />
      </Show>
      <Show when={list.data()} fallback={<Note text={waiting()} />}>
        <For each={list.data()}>
          {(id) => (
            // A context size set by hand belongs to the model that it was set for.
            <Option inUse={id === choice.model} choice={{ ...choice, model: id, contextWindow: undefined }}>
              {id}
            </Option>
          )}
        </For>
      </Show>
    </>
  )
}

const Option = (props: { inUse: boolean; choice: ModelChoice; children: JSX.Element }) => (
  <MenuItem onSelect={() => props.inUse || choose(props.choice)}>
    <span class="grow truncate">{props.children}</span>
    <Show when={props.inUse}>
      <Icon icon={Check} size={14} label={t(modelStrings.inUse)} />
    </Show>
  </MenuItem>
)

const Note = (props: { text: string }) => (
  <MenuItem disabled onSelect={() => {}}>
    {props.text}
  </MenuItem>
)
