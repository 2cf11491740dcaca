import { createSignal, Show } from 'solid-js'
import { FormDialog, Segmented, TextField } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { strings } from './strings.ts'

export function TokenField(props: { value: string; onChange(value: string): void }) {
  return (
    <TextField
      mono
      type="password"
      label={t(strings.token)}
      description={t(strings.tokenHelp)}
      value={props.value}
      onChange={props.onChange}
    />
  )
}

export function AddServer(props: { projectId: string; onClose(): void }) {
  const [name, setName] = createSignal('')
  const [kind, setKind] = createSignal<'local' | 'remote'>('local')
  const [line, setLine] = createSignal('')
  const [url, setUrl] = createSignal('')
  const [token, setToken] = createSignal('')
  function add() {
    const where =
      kind() === 'local' ? { line: line() } : { url: url().trim(), token: token().trim() || undefined }
    return call(
      projectApi.mcp.$post({
        param: { projectId: props.projectId },
        json: { name: name().trim(), ...where },
      }),
    )
  }
  return (
    <FormDialog
      title={t(strings.add)}
      submitLabel={t(strings.confirmAdd)}
      submitDisabled={!name().trim() || !(kind() === 'local' ? line() : url()).trim()}
      onSubmit={add}
      onClose={props.onClose}
    >
      <TextField
        label={t(strings.name)}
        placeholder="github"
        maxlength={32}
        value={name()}
        onChange={setName}
      />
      <Segmented
        label={t(strings.kind)}
        value={kind()}
        onChange={setKind}
        options={[
          { value: 'local', label: t(strings.local) },
          { value: 'remote', label: t(strings.remote) },
        ]}
      />
      <Show
        when={kind() === 'remote'}
        fallback={
          <TextField
            mono
            label={t(strings.command)}
            description={t(strings.commandHelp)}
            placeholder="npx -y @modelcontextprotocol/server-filesystem ."
            value={line()}
            onChange={setLine}
          />
        }
      >
        <TextField
          mono
          label={t(strings.address)}
          placeholder="https://example.com/mcp"
          value={url()}
          onChange={setUrl}
        />
        <TokenField value={token()} onChange={setToken} />
      </Show>
    </FormDialog>
  )
}
