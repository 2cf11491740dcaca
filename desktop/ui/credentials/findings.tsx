import { FileLock, ShieldCheck } from 'lucide'
import { createUniqueId, For, Show } from 'solid-js'
import type { DotenvFile, Mark } from '../../../shared-schema/credentials.ts'
import { ExactText } from '../diff/exact-text.tsx'
import { Button, Icon } from '../kit/index.ts'
import { counted, t } from '../lib/language.ts'
import { openPanel } from '../lib/navigation.ts'
import { createEnvQuery, otherSecretFiles } from './env-query.ts'
import { MarkButton } from './mark-button.tsx'
import { createMarking } from './marking.tsx'
import { SecretFiles } from './secret-files.tsx'
import './findings.css'

const TITLE = { en: 'What Cofre found', pt: 'O que o Cofre encontrou' }
const HINT = {
  en: 'Commands and the model may see a public value. Press a name to change that.',
  pt: 'Os comandos e o modelo podem ver um valor público. Clique em um nome para mudar isso.',
}

function summary({ variables }: DotenvFile) {
  const [secret = 0, open = 0] = ['secret', 'public'].map(
    (mark) => variables.filter(({ state }) => state === mark).length,
  )
  return t({
    en: `${counted(secret, 'secret', 'secrets')}, ${counted(open, 'public value', 'public values')}`,
    pt: `${counted(secret, 'segredo', 'segredos')}, ${counted(open, 'valor público', 'valores públicos')}`,
  })
}

/** Shown before the first message, so that a wrong guess can be put right before the model sees anything. */
export function Findings(props: { projectId: string }) {
  const env = createEnvQuery(() => props.projectId)
  const marking = createMarking(() => props.projectId)
  const titleId = createUniqueId()
  const dotenvs = () =>
    env.data()?.files.filter(({ variables }) => variables.some(({ state }) => state !== 'empty')) ?? []
  const others = () => otherSecretFiles(env.data())

  return (
    <Show when={dotenvs().length || others().length}>
      <section class="findings" aria-labelledby={titleId}>
        <div class="findings-head">
          <Icon icon={ShieldCheck} size={16} />
          <h3 id={titleId} class="grow">
            {t(TITLE)}
          </h3>
          <Button size="sm" variant="ghost" onClick={() => openPanel('credentials')}>
            {t({ en: 'Manage', pt: 'Gerenciar' })}
          </Button>
        </div>
        <div class="findings-body" role="group" aria-labelledby={titleId} tabindex={0}>
          <Show when={others().length}>
            <SecretFiles files={others()} />
          </Show>
          <For each={dotenvs()} keyed={({ path }) => path}>
            {(file) => <Names file={file()} onMark={(name, mark) => marking.mark(file().path, name, mark)} />}
          </For>
        </div>
        <Show when={dotenvs().length}>
          <p class="findings-hint">{t(HINT)}</p>
        </Show>
        <marking.Dialog />
      </section>
    </Show>
  )
}

/** In the file's order, so that a name stays under the pointer when its mark changes. */
const Names = (props: { file: DotenvFile; onMark(name: string, mark: Mark): void }) => (
  <div class="stack tight">
    <p class="findings-file" data-tone="vault">
      <Icon icon={FileLock} size={14} />
      <ExactText text={props.file.path} />
      <span class="muted">{summary(props.file)}</span>
    </p>
    <div class="findings-names">
      <For
        each={props.file.variables.flatMap(({ name, state }) => (state === 'empty' ? [] : [{ name, state }]))}
        keyed={({ name }) => name}
      >
        {(variable) => (
          <MarkButton named {...variable()} onChange={(mark) => props.onMark(variable().name, mark)} />
        )}
      </For>
    </div>
  </div>
)
