import { createMemo, createSignal, Show } from 'solid-js'
import { Button, ErrorCallout, FormDialog, Section, TextField, toast } from '../kit/index.ts'
import { api, call } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createAdminQuery } from './query.ts'
import { strings } from './strings.ts'

export function OwnerQuota(props: { uid: string }) {
  const uid = createMemo(() => props.uid)
  const quota = createAdminQuery(() => call(api.admin.quota.$get({ query: { uid: uid() } })))
  const [changing, setChanging] = createSignal(false)
  function summary() {
    const data = quota.data()
    return (
      data && `${t(strings.quotaUse(data))}, ${t(data.custom ? strings.quotaCustom : strings.quotaDefault)}`
    )
  }
  return (
    <Section
      title={t(strings.quota)}
      description={summary()}
      action={<Button onClick={() => setChanging(true)}>{t(strings.change)}</Button>}
    >
      <ErrorCallout error={quota.error()} />
      <Show when={changing()}>
        <QuotaDialog
          uid={uid()}
          limit={quota.data()?.custom ? quota.data()?.limit : undefined}
          onClose={() => setChanging(false)}
        />
      </Show>
    </Section>
  )
}

/** Without `uid` it asks for an account, since a user with no tenant is in no list. */
export function QuotaDialog(props: { uid?: string; limit?: number | undefined; onClose(): void }) {
  const [uid, setUid] = createSignal(() => props.uid ?? '')
  const [text, setText] = createSignal(() => String(props.limit ?? ''))
  const invalid = () => !/^\d*$/.test(text().trim()) || Number(text()) > 1_000_000
  async function save() {
    const holder = props.uid ?? (await call(api.admin.account.$get({ query: { user: uid() } }))).uid
    await call(api.admin.quota.$put({ json: { uid: holder, limit: text().trim() ? Number(text()) : null } }))
    toast(strings.quotaSaved)
  }
  return (
    <FormDialog
      title={t(strings.setQuota)}
      submitLabel={t(strings.save)}
      submitDisabled={invalid() || !uid().trim()}
      onSubmit={save}
      onClose={props.onClose}
    >
      <Show when={props.uid === undefined}>
        <TextField label={t(strings.uid)} mono required maxlength={320} value={uid()} onChange={setUid} />
      </Show>
      <TextField
        label={t(strings.limit)}
        description={t(strings.limitHelp)}
        error={invalid() ? t(strings.limitInvalid) : undefined}
        value={text()}
        onChange={setText}
      />
    </FormDialog>
  )
}
