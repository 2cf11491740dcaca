import { createSignal, Show } from 'solid-js'
import type { OutsideExit } from '../../../../shared-schema/sandbox.ts'
import { Badge, Button, Segmented, TextField, toastError } from '../../kit/index.ts'
import { call } from '../../lib/api.ts'
import { t } from '../../lib/language.ts'
import { useChat } from '../context.ts'
import { Output } from '../output.tsx'
import { terminalLines } from '../terminal-text.ts'
import { commandApi } from './user-command.ts'

const TOLD = {
  en: 'The model is told that you ran it, and its exit code. Sending adds exactly the text under Scrubbed.',
  pt: 'O modelo fica sabendo que você o executou, e o código de saída. Enviar acrescenta exatamente o texto em Sem segredos.',
}
const NO_TERMINAL = {
  en: 'Enter sends a line. There is no terminal, so sudo, ssh and menus cannot ask here.',
  pt: 'Enter envia uma linha. Não há terminal, então sudo, ssh e menus não conseguem perguntar aqui.',
}

/** The output of a command that the user runs, and its input while it does. */
export function CommandConsole(props: { output: string; exit: OutsideExit | undefined }) {
  const [shown, setShown] = createSignal<'real' | 'scrubbed'>('real')
  const lines = () => (shown() === 'real' ? terminalLines(props.output) : props.exit!.scrubbed.split('\n'))
  return (
    <>
      <div class="row">
        <p class="grow" role="status">
          <Status exit={props.exit} />
        </p>
        <Show when={props.exit}>
          <Segmented
            hideLabel
            label={t({ en: 'Which output to show', pt: 'Qual saída mostrar' })}
            value={shown()}
            onChange={setShown}
            options={[
              { value: 'real', label: t({ en: 'Real', pt: 'Real' }) },
              { value: 'scrubbed', label: t({ en: 'Scrubbed', pt: 'Sem segredos' }) },
            ]}
          />
        </Show>
      </div>
      <Show when={props.output}>
        <Output live lines={lines()} />
      </Show>
      <Show when={props.exit} fallback={<Input />}>
        <p class="muted small">{t(TOLD)}</p>
      </Show>
    </>
  )
}

function Input() {
  const { session } = useChat()
  const [line, setLine] = createSignal('')
  const [ended, setEnded] = createSignal(false)
  const type = (text: string | null) =>
    call(commandApi.input.$post({ param: session.param(), json: { text } })).catch(toastError)
  function submit(event: SubmitEvent) {
    event.preventDefault()
    void type(`${line()}\n`)
    setLine('')
  }
  return (
    <form onSubmit={submit}>
      <TextField
        mono
        label={t({ en: 'Input', pt: 'Entrada' })}
        description={t(NO_TERMINAL)}
        value={line()}
        onChange={setLine}
        disabled={ended()}
        trailing={
          <Button size="sm" variant="ghost" onClick={() => type(null).then(() => setEnded(true))}>
            {t({ en: 'End input', pt: 'Encerrar a entrada' })}
          </Button>
        }
      />
    </form>
  )
}

function Status(props: { exit: OutsideExit | undefined }) {
  const code = () => props.exit?.exitCode ?? undefined
  function label() {
    if (!props.exit) return { en: 'Running…', pt: 'Executando…' }
    if (code() === undefined) return { en: 'Stopped', pt: 'Interrompido' }
    return { en: `Exit code ${code()}`, pt: `Código de saída ${code()}` }
  }
  return <Badge tone={code() === undefined ? 'neutral' : code() ? 'danger' : 'success'}>{t(label())}</Badge>
}
