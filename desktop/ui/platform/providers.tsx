import { createSignal, For, Show } from 'solid-js'
import type { Provider, Providers } from '../../../shared-schema/sign-in.ts'
import { createAdminQuery } from '../admin/query.ts'
import {
  Badge,
  Button,
  ConfirmDialog,
  CopyButton,
  ErrorCallout,
  FormDialog,
  Section,
  TextField,
} from '../kit/index.ts'
import { api, call } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { Domains } from './domains.tsx'
import { PROVIDER_NAMES, strings } from './sign-in-strings.ts'
import './platform.css'

const providerApi = api.admin.tenants[':id'].providers

/** What an owner sets for their tenant: Google and GitHub sign-in, and their site's domains. */
export function OwnerSignIn(props: { tenantId: string }) {
  const providers = createAdminQuery(() => call(providerApi.$get({ param: { id: props.tenantId } })))
  const real = () => (providers.data()?.emulated ? undefined : providers.data())
  return (
    <>
      <Section
        title={t(strings.providers)}
        description={providers.data()?.emulated ? t(strings.emulated) : undefined}
      >
        <ErrorCallout error={providers.error()} />
        <Show when={real()}>
          {(data) => (
            <For each={Object.keys(PROVIDER_NAMES) as Provider[]}>
              {(provider) => <ProviderRow tenantId={props.tenantId} provider={provider} providers={data()} />}
            </For>
          )}
        </Show>
      </Section>
      <Show when={real()}>
        <Domains tenantId={props.tenantId} />
      </Show>
    </>
  )
}

interface ProviderProps {
  tenantId: string
  provider: Provider
  providers: Providers
}

const clientIdOf = (props: ProviderProps) =>
  props.providers.enabled.find(({ provider }) => provider === props.provider)?.clientId
const paramOf = (props: ProviderProps) => ({ id: props.tenantId, provider: props.provider })

function ProviderRow(props: ProviderProps) {
  const [dialog, setDialog] = createSignal<'client' | 'off'>()
  const close = () => setDialog(undefined)
  const name = () => PROVIDER_NAMES[props.provider]
  const isOn = () => clientIdOf(props) !== undefined
  const editLabel = () => t(isOn() ? strings.change : strings.turnOn)
  return (
    <div class="row">
      <span>{name()}</span>
      <Show when={isOn()}>
        <Badge tone="success">{t(strings.on)}</Badge>
      </Show>
      <span class="grow" />
      <Button size="sm" aria-label={`${editLabel()} ${name()}`} onClick={() => setDialog('client')}>
        {editLabel()}
      </Button>
      <Show when={isOn()}>
        <Button size="sm" aria-label={`${t(strings.turnOff)} ${name()}`} onClick={() => setDialog('off')}>
          {t(strings.turnOff)}
        </Button>
      </Show>
      <Show when={dialog() === 'client'}>
        <ClientDialog {...props} onClose={close} />
      </Show>
      <ConfirmDialog
        open={dialog() === 'off'}
        onClose={close}
        title={t(strings.turnOffTitle(name()))}
        description={t(strings.turnOffHelp)}
        confirmLabel={t(strings.turnOff)}
        danger
        onConfirm={() => call(providerApi[':provider'].$delete({ param: paramOf(props) }))}
      />
    </div>
  )
}

function ClientDialog(props: ProviderProps & { onClose(): void }) {
  const [typedId, setClientId] = createSignal<string>()
  const [clientSecret, setClientSecret] = createSignal('')
  const clientId = () => typedId() ?? clientIdOf(props) ?? ''
  const save = () =>
    call(
      providerApi[':provider'].$put({
        param: paramOf(props),
        json: { clientId: clientId(), clientSecret: clientSecret() },
      }),
    )
  return (
    <FormDialog
      title={t(strings.clientTitle(PROVIDER_NAMES[props.provider]))}
      description={t(strings[props.provider])}
      submitLabel={t(strings.save)}
      submitDisabled={!clientId().trim() || !clientSecret().trim()}
      onSubmit={save}
      onClose={props.onClose}
    >
      <div class="row">
        <span class="grow mono small platform-text">{props.providers.redirectUri}</span>
        <CopyButton text={props.providers.redirectUri} label={t(strings.copyUri)} />
      </div>
      <TextField
        label={t(strings.clientId)}
        mono
        required
        autofocus
        value={clientId()}
        onChange={setClientId}
      />
      <TextField
        label={t(strings.clientSecret)}
        description={t(strings.secretHelp)}
        type="password"
        mono
        required
        value={clientSecret()}
        onChange={setClientSecret}
      />
    </FormDialog>
  )
}
