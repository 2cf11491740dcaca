import { Play, Square } from 'lucide'
import { createSignal, Show } from 'solid-js'
import { Button, Callout, Checkbox, Dialog, ErrorCallout, TextField, toastError } from '../../kit/index.ts'
import { call } from '../../lib/api.ts'
import { t } from '../../lib/language.ts'
import { createTask } from '../../lib/task.ts'
import { useChat } from '../context.ts'
import { CommandText } from '../output.tsx'
import { strings } from '../strings.ts'
import { CommandConsole } from './command-console.tsx'
import { commandApi, followUserCommand } from './user-command.ts'

const WARNING = {
  en:
    'This runs as you, outside the sandbox, with your real .env, home folder and credentials. ' +
    'So does any script that it starts, including one that the agent has edited. ' +
    'Only you see the output.',
  pt:
    'Isto roda como você, fora da sandbox, com seu .env, sua pasta pessoal e suas credenciais reais. ' +
    'O mesmo vale para qualquer script que ele iniciar, inclusive um que o agente tenha editado. ' +
    'Só você vê a saída.',
}
const WITH_ENV = {
  en: 'Put the values of .env in its environment',
  pt: 'Pôr os valores do .env no ambiente dele',
}
const WITH_ENV_WHY = {
  en: 'For a command that reads $NAME. They would win over a file that it loads itself, such as .env.test.',
  pt: 'Para um comando que lê $NOME. Eles teriam prioridade sobre um arquivo que ele mesmo carregue, como o .env.test.',
}
const GO_ON = {
  en: 'I ran the command myself. Go on from its output.',
  pt: 'Executei o comando eu mesmo. Continue a partir da saída.',
}

const MARKER = /\[secret ([A-Z_][A-Z0-9_]*)\]/
const READS_ENVIRONMENT = /\$\{?(?!(?:HOME|PATH|PWD|TMPDIR|USER)\b)[A-Z]|process\.env|os\.environ|printenv/

/** The real output stays in this dialog. Only core's scrubbed copy can go on, and only when the user says so. */
export function RunMyselfDialog(props: { command: string; promptId?: string; onClose(): void }) {
  const { session, send } = useChat()
  const followed = followUserCommand(session)
  const [command, setCommand] = createSignal(() => props.command)
  const [chosenEnv, setChosenEnv] = createSignal<boolean>()
  const withEnv = () => chosenEnv() ?? READS_ENVIRONMENT.test(command())
  const [accepted, setAccepted] = createSignal(false)
  const started = () => accepted() || Boolean(session.state().userCommand ?? followed.exit())
  const running = () => started() && !followed.exit()
  const marker = () => MARKER.exec(command())
  let closeButton!: HTMLButtonElement

  const run = createTask(async () => {
    closeButton.focus()
    const json = { command: command(), withEnv: withEnv(), promptId: props.promptId }
    await call(commandApi.$post({ param: session.param(), json }))
    setAccepted(true)
  })
  const stop = createTask(async () => {
    closeButton.focus()
    await call(commandApi.stop.$post({ param: session.param() }))
  })
  const finish = (share: boolean) =>
    call(commandApi.finish.$post({ param: session.param(), json: { share } }))
  const share = createTask(async () => {
    // With no call waiting for it, the output reaches the model with the next message.
    if (!(await finish(true)).answered) send(t(GO_ON))
    props.onClose()
  })
  function close(): void {
    // A running command must stay in sight.
    if (run.busy() || (running() && !followed.error())) return
    if (followed.exit() && session.state().userCommand && !share.busy()) finish(false).catch(toastError)
    props.onClose()
  }

  return (
    <Dialog
      open
      size="lg"
      onClose={close}
      title={t(strings.runMyself)}
      footer={
        <>
          <Button ref={(button) => (closeButton = button)} busy={run.busy() || running()} onClick={close}>
            {t(started() ? strings.close : strings.cancel)}
          </Button>
          <Show when={!started()}>
            <Button
              variant="danger"
              icon={Play}
              disabled={!!marker() || !command().trim()}
              onClick={() => run.run()}
            >
              {t({ en: 'Run outside the sandbox', pt: 'Executar fora da sandbox' })}
            </Button>
          </Show>
          <Show when={running()}>
            <Button icon={Square} busy={stop.busy()} onClick={() => stop.run()}>
              {t({ en: 'Stop', pt: 'Parar' })}
            </Button>
          </Show>
          <Show when={followed.exit()}>
            <Button variant="primary" busy={share.busy()} onClick={() => share.run()}>
              {t({ en: 'Send the scrubbed output', pt: 'Enviar a saída sem segredos' })}
            </Button>
          </Show>
        </>
      }
    >
      <div class="stack">
        {/* Shown beside the field too, which would hide invisible characters and later lines. */}
        <CommandText command={command()} />
        <Show when={!started() && MARKER.test(props.command)}>
          <TextField
            mono
            multiline
            rows={Math.min(8, props.command.split('\n').length + 1)}
            label={t({ en: 'Edit the command', pt: 'Editar o comando' })}
            value={command()}
            onChange={setCommand}
            error={marker() ? t(aboutMarker(marker()![1]!)) : undefined}
          />
        </Show>
        <Show
          when={!started()}
          fallback={<CommandConsole output={followed.output()} exit={followed.exit()} />}
        >
          <Callout tone="warning">{t(WARNING)}</Callout>
          <Checkbox
            label={t(WITH_ENV)}
            description={t(WITH_ENV_WHY)}
            checked={withEnv()}
            onChange={setChosenEnv}
          />
        </Show>
        <ErrorCallout error={run.error() ?? stop.error() ?? share.error() ?? followed.error()} />
      </div>
    </Dialog>
  )
}

const aboutMarker = (name: string) => ({
  en: `[secret ${name}] is Cofre’s marker, not the value. Replace it, with "$${name}" for example.`,
  pt: `[secret ${name}] é o marcador do Cofre, não o valor. Troque-o, por exemplo por "$${name}".`,
})
