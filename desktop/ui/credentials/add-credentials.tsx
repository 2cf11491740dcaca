import { Plus } from 'lucide'
import { createSignal, For } from 'solid-js'
import type { CredentialRequest, DotenvFile } from '../../../shared-schema/credentials.ts'
import { MAX_USER_FIELDS } from '../../../shared-schema/env-names.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { Button, Section, TextField } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { FileMenu } from './file-menu.tsx'
import { type PastedValue, readLines } from './paste.ts'
import { presets } from './presets.ts'
import { strings } from './strings.ts'

export interface OpenCard extends CredentialRequest {
  file: string
  initialValues?: ReadonlyMap<string, PastedValue>
  /** The lines of a paste that are not on the card. */
  strayLines?: number[]
}

/** A card for names of the user's own choice. */
export const cardFor = (file: string, names: string[]): OpenCard => ({
  serviceName: t(strings.thisProject),
  file,
  fields: names
    .slice(0, MAX_USER_FIELDS)
    .map((id) => ({ id, label: id, type: 'password', required: names.length === 1 })),
})

interface AddCredentialsProps {
  projectId: string
  files: DotenvFile[]
  onChoose(card: OpenCard): void
}

export function AddCredentials(props: AddCredentialsProps) {
  const [name, setName] = createSignal('')
  const [chosen, setChosen] = createSignal<string>()
  const [problem, setProblem] = createSignal<Localized>()
  const file = () => chosen() ?? '.env'

  function paste(event: ClipboardEvent) {
    const text = event.clipboardData?.getData('text') ?? ''
    const { assignments, strayLines } = readLines(text)
    if (!assignments.size && !text.trim().includes('\n')) return
    event.preventDefault()
    if (!assignments.size) setProblem(strings.noLines)
    else if (assignments.size > MAX_USER_FIELDS) setProblem(strings.tooMany(MAX_USER_FIELDS))
    else
      props.onChoose({ ...cardFor(file(), [...assignments.keys()]), initialValues: assignments, strayLines })
  }

  function submit(event: Event) {
    event.preventDefault()
    const typed = name().trim()
    const isSaved = props.files.some(
      ({ path, variables }) => path === file() && variables.some((variable) => variable.name === typed),
    )
    if (isSaved) props.onChoose(cardFor(file(), [typed]))
    else if (/^[A-Z_]\w{0,199}$/i.test(typed)) props.onChoose(cardFor(file(), [typed.toUpperCase()]))
    else setProblem(strings.badName)
  }

  return (
    <Section
      title={t(strings.add)}
      action={
        <FileMenu
          projectId={props.projectId}
          files={props.files.map(({ path }) => path)}
          value={file()}
          onChange={setChosen}
        />
      }
    >
      <div class="credential-presets">
        <For each={presets()}>
          {(preset) => (
            <Button icon={Plus} onClick={() => props.onChoose({ ...preset, file: file() })}>
              {preset.serviceName}
            </Button>
          )}
        </For>
      </div>
      <form onSubmit={submit}>
        <TextField
          label={t(strings.name)}
          description={t(strings.nameHint)}
          placeholder={t(strings.nameExample)}
          mono
          value={name()}
          error={problem() && t(problem()!)}
          onChange={(typed) => {
            setName(typed)
            setProblem(undefined)
          }}
          onPaste={paste}
          trailing={
            <Button type="submit" variant="ghost" size="sm">
              {t(strings.addName)}
            </Button>
          }
        />
      </form>
    </Section>
  )
}
