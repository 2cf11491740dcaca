import { createSignal, Show } from 'solid-js'
import type { McpStatus } from '../../../shared-schema/mcp.ts'
import { ExactText } from '../diff/exact-text.tsx'
import { Badge, Button, ConfirmDialog, ErrorCallout, FormDialog } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createTask } from '../lib/task.ts'
import { TokenField } from './add-server.tsx'
import { STATES, strings } from './strings.ts'

const serverApi = projectApi.mcp.servers[':name']

export function ServerRow(props: { projectId: string; server: McpStatus }) {
  const param = () => ({ projectId: props.projectId, name: props.server.name })
  const [dialog, setDialog] = createSignal<'remove' | 'token'>()
  const [token, setToken] = createSignal('')
  const [signInUrl, setSignInUrl] = createSignal<string>()
  const start = createTask(() => call(serverApi.start.$post({ param: param() })))
  const signIn = createTask(async () =>
    setSignInUrl((await call(serverApi['sign-in'].$post({ param: param() }))).url),
  )
  const count = () => props.server.tools.length
  async function saveToken() {
    await call(serverApi.token.$put({ param: param(), json: { token: token() } }))
    void start.run()
  }
  function close() {
    setDialog(undefined)
    setToken('')
  }
  return (
    <div class="mcp-server" role="group" aria-label={props.server.name}>
      <div class="row wrap">
        <strong>{props.server.name}</strong>
        <Badge tone={STATES[props.server.state].tone}>{t(STATES[props.server.state].label)}</Badge>
        <span class="grow" />
        <Button size="sm" busy={start.busy()} onClick={() => start.run()}>
          {t(props.server.state === 'ready' ? strings.restart : strings.start)}
        </Button>
        <Button size="sm" variant="ghost" onClick={() => setDialog('remove')}>
          {t(strings.remove)}
        </Button>
      </div>
      <ExactText class="mcp-text" text={props.server.target} />
      <Show when={props.server.state === 'failed' && props.server.problem}>
        {(problem) => <p class="mcp-text muted">{t(problem())}</p>}
      </Show>
      <Show when={count()}>
        <details class="muted small">
          <summary>
            {t(
              count() === 1
                ? { en: '1 tool', pt: '1 ferramenta' }
                : { en: `${count()} tools`, pt: `${count()} ferramentas` },
            )}
          </summary>
          <ExactText text={props.server.tools.join(', ')} />
        </details>
      </Show>
      <Show when={props.server.remote && props.server.state !== 'ready'}>
        <div class="row wrap">
          <Button size="sm" busy={signIn.busy()} onClick={() => signIn.run()}>
            {t(strings.signIn)}
          </Button>
          <Button size="sm" onClick={() => setDialog('token')}>
            {t(strings.enterToken)}
          </Button>
          <Show when={signInUrl()}>
            {(url) => (
              <a href={url()} target="_blank" rel="noreferrer">
                {t(strings.signInPage)} ({new URL(url()).host})
              </a>
            )}
          </Show>
        </div>
      </Show>
      <ErrorCallout error={start.error() ?? signIn.error()} />
      <Show when={dialog() === 'token'}>
        <FormDialog
          title={props.server.name}
          submitLabel={t(strings.save)}
          submitDisabled={!token().trim()}
          onSubmit={saveToken}
          onClose={close}
        >
          <TokenField value={token()} onChange={setToken} />
        </FormDialog>
      </Show>
      <ConfirmDialog
        danger
        open={dialog() === 'remove'}
        title={t({ en: `Remove ${props.server.name}?`, pt: `Remover ${props.server.name}?` })}
        description={t(strings.removeHelp)}
        confirmLabel={t(strings.remove)}
        onConfirm={() => call(serverApi.$delete({ param: param() }))}
        onClose={close}
      />
    </div>
  )
}
