import { Check, List } from 'lucide'
import { createMemo, createSignal, Show } from 'solid-js'
import { type CatalogueModel, type Effort, effortAmong, isNamed } from '../../../shared-schema/providers.ts'
import { Button, Icon, leadToList, PickList, Segmented, TextField } from '../kit/index.ts'
import { formatNumber, t } from '../lib/language.ts'
import { dollars } from './catalogue.ts'
import type { ModelDraft } from './model-draft.ts'
import { modelStrings as strings } from './model-strings.ts'

function prices({ price }: CatalogueModel): string | undefined {
  const options = { trailingZeroDisplay: 'stripIfInteger' } as const
  return price && `${dollars(price.input, options)} / ${dollars(price.output, options)}`
}

const brief = (entry: CatalogueModel | undefined) =>
  entry &&
  [formatNumber(entry.contextWindow, { notation: 'compact' }), prices(entry) ?? []].flat().join(' · ')

interface Props {
  draft: ModelDraft
  tried: boolean
  listing: boolean
  onList(): void
}

/** A name to type, which narrows down the provider's catalogue, or what the server has listed. */
export function ModelPicker(props: Props) {
  const name = () => props.draft.fields().model
  const named = () => isNamed(props.draft.fields().provider)
  const models = createMemo(() => (named() ? props.draft.catalogue.ids() : props.draft.fields().models))
  const [filter, setFilter] = createSignal((): string => (models(), ''))
  const matches = createMemo(() => {
    const words = filter().toLowerCase().split(' ')
    return models().filter((model) => words.every((word) => model.toLowerCase().includes(word)))
  })
  const completion = () => (filter() && !models().includes(name()) ? matches()[0] : undefined)
  let input: HTMLElement | undefined

  function description() {
    const entry = props.draft.entry()
    if (entry) return t(strings.facts(formatNumber(entry.contextWindow), prices(entry)))
    return named() && name().trim() && models().length && !completion() ? t(strings.unlisted) : undefined
  }
  function type(model: string) {
    props.draft.change({ model })
    setFilter(model)
  }
  function pick(model: string) {
    props.draft.change({ model })
    input?.focus()
  }
  return (
    <>
      <div class="model-row">
        <TextField
          class="grow"
          mono
          label={t(strings.model)}
          placeholder={t(models().length ? strings.pickModel : strings.modelPlaceholder)}
          value={name()}
          description={description()}
          error={props.tried && props.draft.problems().model ? t(strings.noModel) : undefined}
          onChange={type}
          onKeyDown={(event) => leadToList(event, completion(), pick)}
          ref={(element) => (input = element)}
        />
        <Show when={!named()}>
          <Button icon={List} busy={props.listing} onClick={() => props.onList()}>
            {t(strings.listModels)}
          </Button>
        </Show>
      </div>
      <Show when={matches().some((model) => model !== name())}>
        <div class="pick-box model-list">
          <PickList label={t(strings.models)} options={matches()} onPick={pick}>
            {(model) => (
              <>
                <span class="mono">{model}</span>
                <Show when={model === name()}>
                  <Icon icon={Check} size={14} />
                </Show>
                <span class="model-facts muted">{brief(props.draft.catalogue.find(model))}</span>
              </>
            )}
          </PickList>
        </div>
      </Show>
    </>
  )
}

export function EffortField(props: { draft: ModelDraft }) {
  const efforts = () => props.draft.entry()?.efforts ?? []
  return (
    <Show when={efforts().length > 1 && effortAmong(efforts(), props.draft.fields().effort)}>
      {(effort) => (
        <Segmented<Effort>
          label={t(strings.effort)}
          value={effort()}
          onChange={(chosen) => props.draft.change({ effort: chosen })}
          options={efforts().map((value) => ({ value, label: t(strings.efforts[value]) }))}
        />
      )}
    </Show>
  )
}
