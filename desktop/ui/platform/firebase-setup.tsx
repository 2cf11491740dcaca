import { Flame, Laptop, RotateCw } from 'lucide'
import { createMemo, createSignal, For, Show } from 'solid-js'
import type { PlatformStatus } from '../../../shared-schema/account.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import {
  Button,
  Callout,
  ConfirmDialog,
  ErrorCallout,
  IconButton,
  Section,
  toastError,
} from '../kit/index.ts'
import { api, ApiError, call, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { openSettings } from '../lib/navigation.ts'
import { createQuery } from '../lib/query.ts'
import { createTask } from '../lib/task.ts'
import { SharedTenant, SignInBadge } from './firebase-status.tsx'
import { LocalStatus } from './local-status.tsx'
import { Progress } from './progress.tsx'
import { OwnerSignIn } from './providers.tsx'
import { strings } from './strings.ts'

const ACCOUNT_PROBLEMS = ['signed-out', 'unauthenticated', 'token-revoked', 'email-unverified']

/** Keyed, so that one project's result or question never shows under another. */
export const FirebaseSetup = (props: { projectId: string }) => (
  <div class="stack loose" data-firebase-setup>
    <Show when={props.projectId} keyed>
      {(projectId) => <Setup projectId={projectId} />}
    </Show>
  </div>
)

function Setup(props: { projectId: string }) {
  const param = () => ({ projectId: props.projectId })
  const platform = createQuery(() => call(api.platform.$get()), ['platform'])
  const env = createQuery(() => call(projectApi.firebase.$get({ param: param() })), ['env', 'platform'])
  const [saved, setSaved] = createSignal<{ names: string[]; warnings: Localized[] }>()
  const [asking, setAsking] = createSignal<{ replace: string[]; ownTenant: boolean }>()
  const status = () => (env.error() ? undefined : env.data())
  const tenantId = createMemo(() => status()?.tenantId)

  const setUp = createTask(async (json: { replace?: string[]; ownTenant?: boolean }) => {
    setSaved(undefined)
    const result = await call(projectApi.firebase.$post({ param: param(), json }))
    if (!result.saved) return setAsking({ replace: result.conflicts, ownTenant: !!json.ownTenant })
    await env.reload()
    setSaved(result)
  })
  const keepSharing = () =>
    call(projectApi.firebase['keep-sharing'].$post({ param: param() })).then(env.reload, toastError)
  const needsAccount = () => {
    const error = setUp.error()
    return error instanceof ApiError && ACCOUNT_PROBLEMS.includes(error.code ?? '')
  }

  return (
    <>
      <Section
        title={t(strings.firebase)}
        description={t(strings.firebaseAbout)}
        action={<SignInBadge state={status()?.state} />}
      >
        <Show when={status()?.problem}>
          {(problem) => (
            <Callout
              tone="warning"
              action={
                <IconButton size="sm" icon={RotateCw} label={t(strings.checkAgain)} onClick={env.reload} />
              }
            >
              {t(problem())}
            </Callout>
          )}
        </Show>
        <Show when={status()?.sharedWith.length}>
          <SharedTenant
            folders={status()?.sharedWith ?? []}
            onOwn={() => setUp.run({ ownTenant: true })}
            onKeep={keepSharing}
          />
        </Show>
        <Button icon={Flame} busy={setUp.busy()} onClick={() => setUp.run({})}>
          {t(status()?.configured ? strings.setUpAgain : strings.setUp)}
        </Button>
        <Progress fallback={setUp.busy() ? strings.working : undefined} />
        <ErrorCallout error={setUp.error() ?? platform.error() ?? env.error()} />
        <Show when={needsAccount()}>
          <Button onClick={() => openSettings('platform')}>{t(strings.openAccount)}</Button>
        </Show>
        <Show when={saved()}>
          {(result) => (
            <div class="stack" role="status">
              <Callout
                tone="success"
                title={t(status()?.state === 'ready' ? strings.written : strings.onlyWritten)}
              >
                <Names names={result().names} />
              </Callout>
              <For each={result().warnings}>
                {(warning) => <Callout tone="warning">{t(warning)}</Callout>}
              </For>
            </div>
          )}
        </Show>
        <Show when={platform.data()}>
          {(where) => <Where status={where()} emulated={!!env.data()?.emulated} />}
        </Show>
        <ConfirmDialog
          open={!!asking()}
          onClose={() => setAsking(undefined)}
          title={t(strings.replaceTitle)}
          description={t(strings.replaceAbout)}
          confirmLabel={t(strings.replace)}
          danger
          onConfirm={() => void setUp.run(asking() ?? {})}
        >
          <Names names={asking()?.replace ?? []} />
        </ConfirmDialog>
      </Section>
      <Show when={tenantId()} keyed>
        {(id) => <OwnerSignIn tenantId={id} />}
      </Show>
    </>
  )
}

const Names = (props: { names: string[] }) => (
  <ul class="plain-list mono small platform-text">
    <For each={props.names}>{(name) => <li>{name}</li>}</For>
  </ul>
)

/** Which platform the button uses. `emulated` means that the project's `.env` points at a local one. */
function Where(props: { status: PlatformStatus; emulated: boolean }) {
  return (
    <Show
      when={props.status.kind === 'local'}
      fallback={<p class="muted small platform-text">{t(strings.usesPlatform(props.status.url ?? ''))}</p>}
    >
      <Callout icon={Laptop} title={t(strings.local)}>
        <div class="stack">
          <p>{t(strings.localAbout)}</p>
          <Show when={props.emulated}>
            <LocalStatus url={props.status.url} />
          </Show>
          <div>
            <Button size="sm" onClick={() => openSettings('platform')}>
              {t(strings.offerDeployed)}
            </Button>
          </div>
        </div>
      </Callout>
    </Show>
  )
}
