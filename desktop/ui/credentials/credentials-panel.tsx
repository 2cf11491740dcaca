import { createSignal, For, Show } from 'solid-js'
import type { Localized } from '../../../shared-schema/text.ts'
import { Button, Callout, Loaded, Section, toast, toastError } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { focusGuard } from '../lib/focus.ts'
import { t } from '../lib/language.ts'
import { FirebaseSetup } from '../platform/firebase-setup.tsx'
import { AddCredentials, cardFor, type OpenCard } from './add-credentials.tsx'
import { CredentialCard, type SavedCard } from './credential-card.tsx'
import { forgetDraft } from './drafts.ts'
import { createEnvQuery, otherSecretFiles } from './env-query.ts'
import { FileSection } from './file-section.tsx'
import { createLending } from './loans.ts'
import { SecretFiles } from './secret-files.tsx'
import { strings } from './strings.ts'
import './credentials-panel.css'

/** The card that is open in each project's panel. It is there again when the panel is. */
const [openCards, setOpenCards] = createSignal<Record<string, OpenCard | undefined>>({})

const folderOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1)

export function CredentialsPanel(props: { projectId: string }) {
  // What is typed for one project must never be saved to the next.
  return (
    <Show when={props.projectId} keyed>
      {(projectId) => <Panel projectId={projectId} />}
    </Show>
  )
}

function Panel(props: { projectId: string }) {
  const env = createEnvQuery(() => props.projectId)
  const lending = createLending(() => props.projectId)
  const files = () => env.data()?.files ?? []
  /** A project that keeps its values elsewhere is not shown an empty `.env`. */
  const listed = () => {
    const inUse = files().filter(({ variables, template }) => variables.length || template?.unset.length)
    return inUse.length ? inUse : files().slice(0, 1)
  }
  const [advice, setAdvice] = createSignal<Localized[]>([])
  const alreadySet = (path: string) =>
    files()
      .find((file) => file.path === path)
      ?.variables.flatMap(({ name, state }) => (state === 'empty' ? [] : [name])) ?? []
  const hasTemplate = (file: string) =>
    files().some(({ path, template }) => template && folderOf(path) === folderOf(file))
  let editor: HTMLDivElement | undefined

  function focusEditor(selector: string) {
    const guarded = focusGuard()
    setTimeout(() => guarded(() => editor?.querySelector<HTMLElement>(selector)?.focus()))
  }
  const focusPresets = () => focusEditor('.credential-presets button')

  function setCard(card: OpenCard | undefined, warnings: Localized[] = []) {
    forgetDraft(props.projectId)
    setOpenCards((cards) => ({ ...cards, [props.projectId]: card }))
    setAdvice(warnings)
  }

  function show(card: OpenCard | undefined) {
    setCard(card)
    if (card) focusEditor('input, textarea')
    else focusPresets()
  }

  function saved({ outcomes, warnings, file, template }: SavedCard) {
    setCard(undefined, warnings)
    const names = outcomes.filter(({ status }) => status === 'written').map(({ name }) => name)
    toast(strings.saved(names, file, template))
  }

  const untrack = (file: string) =>
    call(projectApi.env.untrack.$post({ param: { projectId: props.projectId }, query: { file } })).catch(
      toastError,
    )

  return (
    <div class="stack loose">
      <For each={files().flatMap(({ path, exposed }) => (exposed ? [path] : []))}>
        {(file) => (
          <Callout
            tone="warning"
            title={t(strings.tracked(file))}
            action={
              <Button size="sm" onClick={() => untrack(file)}>
                {t(strings.untrack(file.split('/').pop()!))}
              </Button>
            }
          >
            {t(strings.trackedWhy)}
          </Callout>
        )}
      </For>
      <For each={[...advice(), ...(env.data()?.warnings ?? [])]}>
        {(warning) => <Callout tone="warning">{t(warning)}</Callout>}
      </For>

      <div ref={(element) => (editor = element)} class="stack">
        <Show
          when={openCards()[props.projectId]}
          keyed
          fallback={<AddCredentials projectId={props.projectId} files={files()} onChoose={show} />}
        >
          {({ strayLines, ...card }) => (
            <>
              <Show when={strayLines?.length}>
                <Callout tone="warning">{t(strings.strayLines(strayLines!))}</Callout>
              </Show>
              <CredentialCard
                {...card}
                askedBy="user"
                projectId={props.projectId}
                draftKey={props.projectId}
                alreadySet={alreadySet(card.file)}
                onCancel={() => show(undefined)}
                onSaved={saved}
                focusNext={focusPresets}
              />
            </>
          )}
        </Show>
      </div>

      <FirebaseSetup projectId={props.projectId} />

      <Loaded query={env}>
        {() => (
          <For each={listed()} keyed={({ path }) => path}>
            {(file, at) => (
              <FileSection
                projectId={props.projectId}
                file={file()}
                lending={lending}
                offersTemplate={!hasTemplate(file().path)}
                first={at() === 0}
                onFill={(names) => show(cardFor(file().path, names))}
              />
            )}
          </For>
        )}
      </Loaded>
      <Show when={otherSecretFiles(env.data()).length}>
        <Section title={t(strings.otherFiles)}>
          <SecretFiles files={otherSecretFiles(env.data())} />
        </Section>
      </Show>
    </div>
  )
}
