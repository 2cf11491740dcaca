import { FileText, type IconNode, LockKeyhole, ShieldAlert } from 'lucide'
import { createEffect, createMemo, For, Show } from 'solid-js'
import type { Localized } from '../../../shared-schema/text.ts'
import { ExactText } from '../diff/exact-text.tsx'
import { Icon } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createQuery } from '../lib/query.ts'
import { COMMANDS, mention, type Trigger } from './completion.ts'

export interface Suggestion {
  label: string
  /** What takes the place of the typed start. */
  insert: string
  icon?: IconNode
  note?: Localized
}

const CLASSES = {
  open: { icon: FileText },
  guarded: { icon: ShieldAlert, note: { en: 'Guarded: asks first', pt: 'Protegido: pergunta antes' } },
  sealed: { icon: LockKeyhole, note: { en: 'Sealed: cannot be read', pt: 'Selado: não pode ser lido' } },
}

export function createSuggestions(projectId: () => string, trigger: () => Trigger | undefined) {
  const fileQuery = createMemo(() =>
    trigger()?.kind === 'file' ? trigger()?.query.slice(0, 200) : undefined,
  )
  const found = createQuery(
    async () => {
      const q = fileQuery()
      if (q === undefined) return []
      return (await call(projectApi.files.$get({ param: { projectId: projectId() }, query: { q } }))).files
    },
    [],
    { keep: true },
  )
  const commandQuery = createMemo(() =>
    trigger()?.kind === 'command' ? trigger()?.query.toLowerCase() : undefined,
  )
  const typingCommand = createMemo(() => commandQuery() !== undefined)
  const own = createQuery(async () =>
    typingCommand() ? call(projectApi.commands.$get({ param: { projectId: projectId() } })) : [],
  )
  return createMemo((): Suggestion[] => {
    const start = commandQuery()
    if (start !== undefined) {
      const described = (own.data() ?? []).map(
        ({ name, description }) => [name, { en: description, pt: description }] as const,
      )
      return [...Object.entries(COMMANDS), ...described]
        .filter(([name]) => name.toLowerCase().startsWith(start))
        .map(([name, note]) => ({ label: `/${name}`, insert: `/${name}`, note }))
    }
    const files = fileQuery() === undefined ? [] : (found.data() ?? [])
    return files.map((file) => ({ label: file.path, insert: mention(file.path), ...CLASSES[file.class] }))
  })
}

export const SUGGESTIONS_ID = 'composer-suggestions'

/** The focus stays in the composer, which names the active option to screen readers. */
export function SuggestionList(props: {
  suggestions: Suggestion[]
  active: number
  onChoose(choice: Suggestion): void
}) {
  createEffect(
    () => props.active,
    (active) =>
      void document.getElementById(`${SUGGESTIONS_ID}-${active}`)?.scrollIntoView({ block: 'nearest' }),
  )
  return (
    <div
      id={SUGGESTIONS_ID}
      class="popup composer-suggestions"
      role="listbox"
      tabindex={0}
      aria-label={t({ en: 'Suggestions', pt: 'Sugestões' })}
      onMouseDown={(event) => event.preventDefault()}
    >
      <For each={props.suggestions} keyed={false}>
        {(suggestion, index) => (
          <div
            id={`${SUGGESTIONS_ID}-${index}`}
            class="popup-item"
            role="option"
            aria-selected={index === props.active ? 'true' : 'false'}
            data-highlighted={index === props.active}
            onClick={() => props.onChoose(suggestion())}
          >
            <Show when={suggestion().icon}>{(icon) => <Icon icon={icon()} size={14} />}</Show>
            <ExactText text={suggestion().label} />
            <Show when={suggestion().note}>{(note) => <span class="muted truncate">{t(note())}</span>}</Show>
          </div>
        )}
      </For>
    </div>
  )
}
