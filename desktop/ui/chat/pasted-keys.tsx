import { createSignal, For, Show } from 'solid-js'
import { CredentialCard } from '../credentials/credential-card.tsx'
import { Button, Callout, TextField, toast } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { focusSoon } from '../lib/focus.ts'
import { t } from '../lib/language.ts'
import { createQuery } from '../lib/query.ts'
import { useChat } from './context.ts'
import { nameKeys, type PastedKey, type Removed } from './pasted-names.ts'

/** Keys taken out of messages, by session. They are only ever in this window's memory, until saved or let go. */
const [offers, setOffers] = createSignal<Record<string, PastedKey[]>>({})

export function offerToSave(sessionId: string, typed: string, removed: Removed[]): void {
  if (removed.length === 0) return
  setOffers((all) => ({ ...all, [sessionId]: nameKeys(typed, removed, all[sessionId]) }))
}

export function PastedKeys(props: { sessionId: string }) {
  const chat = useChat()
  const keys = () => offers()[props.sessionId] ?? []
  const change = (next: PastedKey[]) => setOffers((all) => ({ ...all, [props.sessionId]: next }))
  const [saving, setSaving] = createSignal((): boolean => (keys(), false))
  function showCard(shown: boolean): void {
    setSaving(shown)
    focusSoon(shown ? '.pasted-keys form input' : '.pasted-keys .callout input')
  }
  function dismiss(): void {
    change([])
    chat.focusComposer()
  }
  function nameProblem(name: string): string | undefined {
    if (!/^[A-Z_][A-Z0-9_]*$/.test(name))
      return t({ en: 'Use capital letters, digits and _.', pt: 'Use letras maiúsculas, dígitos e _.' })
    const taken = keys().filter((key) => key.name === name).length > 1
    return taken
      ? t({ en: 'Each key needs its own name.', pt: 'Cada chave precisa de um nome próprio.' })
      : undefined
  }
  return (
    <Show when={keys().length > 0}>
      <div class="pasted-keys">
        <Show
          when={!saving()}
          fallback={<SaveCard keys={keys()} onDone={() => change([])} onBack={() => showCard(false)} />}
        >
          <Callout
            tone="vault"
            title={t(
              keys().length > 1
                ? { en: 'Keys were taken out of your message', pt: 'Chaves foram retiradas da sua mensagem' }
                : { en: 'A key was taken out of your message', pt: 'Uma chave foi retirada da sua mensagem' },
            )}
          >
            <div class="stack">
              <p>
                {t({
                  en: 'The model saw only a name, and nothing was stored.',
                  pt: 'O modelo viu apenas um nome, e nada foi armazenado.',
                })}
              </p>
              <For each={keys()} keyed={false}>
                {(key, index) => (
                  <TextField
                    mono
                    label={t({ en: 'Name in .env', pt: 'Nome no .env' })}
                    maxlength={200}
                    value={key().name}
                    error={nameProblem(key().name)}
                    onChange={(name) => change(keys().with(index, { ...key(), name }))}
                  />
                )}
              </For>
              <div class="row">
                <Button
                  disabled={keys().some(({ name }) => nameProblem(name))}
                  onClick={() => showCard(true)}
                >
                  {t({ en: 'Save it in .env…', pt: 'Salvar no .env…' })}
                </Button>
                <Button variant="ghost" onClick={dismiss}>
                  {t({ en: 'Discard', pt: 'Descartar' })}
                </Button>
              </div>
            </div>
          </Callout>
        </Show>
      </div>
    </Show>
  )
}

function SaveCard(props: { keys: PastedKey[]; onDone(): void; onBack(): void }) {
  const { session, focusComposer } = useChat()
  const env = createQuery(() =>
    call(projectApi.env.$get({ param: { projectId: session.address().projectId } })),
  )
  function saved(): void {
    const names = props.keys.map(({ name }) => name).join(', ')
    toast({ en: `Saved in .env: ${names}`, pt: `Salvo no .env: ${names}` })
    props.onDone()
  }
  return (
    <Show when={env.data() ?? env.error()}>
      <CredentialCard
        projectId={session.address().projectId}
        serviceName={t({ en: 'this project', pt: 'seu projeto' })}
        fields={props.keys.map(({ name }) => ({ id: name, label: name, type: 'password', required: true }))}
        alreadySet={env.data()?.variables.flatMap(({ name, state }) => (state === 'empty' ? [] : name)) ?? []}
        askedBy="user"
        initialValues={new Map(props.keys.map(({ name, value }) => [name, { value }]))}
        onCancel={props.onBack}
        onSaved={saved}
        focusNext={focusComposer}
      />
    </Show>
  )
}
