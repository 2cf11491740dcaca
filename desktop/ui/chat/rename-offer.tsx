import { FilePen } from 'lucide'
import { createSignal, Show } from 'solid-js'
import { Button, FormDialog, TextField } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createQuery } from '../lib/query.ts'
import { useChat } from './context.ts'

/** Counts renames, so that other refusals of the same file withdraw their offer. */
const [renames, setRenames] = createSignal(0)

/** The way past a refusal of sealed source. It is not shown for a file that is gone or holds a secret. */
export function RenameOffer(props: { path: string }) {
  const chat = useChat()
  const param = () => ({ projectId: chat.session.address().projectId })
  const offer = createQuery(() => {
    renames()
    return call(projectApi.files.rename.$get({ param: param(), query: { path: props.path } }))
  })
  const [typed, setTyped] = createSignal<string>()

  async function rename(): Promise<void> {
    const from = props.path
    const json = { path: from, name: typed() ?? '' }
    const { path } = await call(projectApi.files.rename.$post({ param: param(), json }))
    setRenames((count) => count + 1)
    chat.send(
      t({
        en: `I renamed ${from} to ${path}. Mend what refers to the old name, then go on.`,
        pt: `Renomeei ${from} para ${path}. Corrija o que usa o nome antigo e continue.`,
      }),
    )
    // The button that opened the dialog is about to go.
    requestAnimationFrame(chat.focusComposer)
  }

  return (
    <>
      <Show when={offer.data()?.name}>
        {(name) => (
          <div class="rename-offer">
            <span class="muted">
              {t({
                en: 'Sealed for its name. Cofre found no secret in it.',
                pt: 'Selado pelo nome. O Cofre não achou nenhum segredo nele.',
              })}
            </span>
            <Button size="sm" icon={FilePen} onClick={() => setTyped(name())}>
              {t({ en: 'Rename…', pt: 'Renomear…' })}
            </Button>
          </div>
        )}
      </Show>
      <Show when={typed() !== undefined}>
        <FormDialog
          title={t({ en: 'Rename this file?', pt: 'Renomear este arquivo?' })}
          description={t({
            en: `The agent will be able to read and change ${props.path} under its new name, and is told to mend the imports.`,
            pt: `O agente poderá ler e alterar ${props.path} com o novo nome, e será avisado para corrigir os imports.`,
          })}
          submitLabel={t({ en: 'Rename', pt: 'Renomear' })}
          submitDisabled={!typed()?.trim()}
          onSubmit={rename}
          onClose={() => setTyped(undefined)}
        >
          <TextField
            mono
            label={t({ en: 'New name', pt: 'Novo nome' })}
            description={t({
              en: 'Any name without "secret", "token" or "key".',
              pt: 'Qualquer nome sem "secret", "token" ou "key".',
            })}
            maxlength={255}
            value={typed() ?? ''}
            onChange={setTyped}
          />
        </FormDialog>
      </Show>
    </>
  )
}
