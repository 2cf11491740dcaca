import { createSignal, For, Show } from 'solid-js'
import type { TenantUser } from '../../../shared-schema/tenants.ts'
import { Button, ConfirmDialog, toastError } from '../kit/index.ts'
import { api, call } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createTask } from '../lib/task.ts'
import { Age, StateBadge } from './labels.tsx'
import { Paged } from './paged.tsx'
import { SearchField } from './search-field.tsx'
import { strings } from './strings.ts'

const users = api.admin.tenants[':id'].users
const nameOf = (user: TenantUser) => user.email ?? user.uid

export function TenantUsers(props: { id: string }) {
  const [removing, setRemoving] = createSignal<TenantUser>()
  const [search, setSearch] = createSignal('')
  return (
    <>
      <div class="row">
        <SearchField label={t(strings.searchUsers)} onSearch={setSearch} />
      </div>
      <Paged
        label={t(strings.users)}
        load={(cursor) =>
          call(
            users.$get({
              param: { id: props.id },
              query: { cursor, limit: '20', search: search() || undefined },
            }),
          )
        }
        filter={search()}
        head={
          <>
            <th scope="col">{t(strings.user)}</th>
            <th scope="col" class="admin-narrow admin-optional">
              {t(strings.lastSignIn)}
            </th>
            <th scope="col" class="admin-wide">
              <span class="visually-hidden">{t(strings.actions)}</span>
            </th>
          </>
        }
        empty={<p class="muted small">{t(search() ? strings.noUserMatch : strings.noUsers)}</p>}
      >
        {(page) => (
          <For each={page()} keyed={(user) => user.uid}>
            {(user) => <Row id={props.id} user={user()} onRemove={() => setRemoving(user())} />}
          </For>
        )}
      </Paged>
      <Show when={removing()}>
        {(user) => (
          <ConfirmDialog
            open
            onClose={() => setRemoving(undefined)}
            title={t(strings.removeTitle)}
            description={t(strings.removeHelp(nameOf(user())))}
            confirmLabel={t(strings.remove)}
            danger
            onConfirm={() => call(users.$delete({ param: { id: props.id }, json: { uid: user().uid } }))}
          />
        )}
      </Show>
    </>
  )
}

function Row(props: { id: string; user: TenantUser; onRemove(): void }) {
  const toggle = createTask(() => {
    const json = { uid: props.user.uid, disabled: !props.user.disabled }
    return call(users.$patch({ param: { id: props.id }, json })).catch(toastError)
  })
  const toggleLabel = () => t(props.user.disabled ? strings.enable : strings.disable)
  return (
    <tr>
      <th scope="row">
        <div class="row">
          <span class="truncate">{props.user.email ?? t(strings.noEmail)}</span>
          <Show when={props.user.disabled}>
            <StateBadge state="disabled" />
          </Show>
        </div>
        <div class="admin-aside mono truncate">{props.user.uid}</div>
      </th>
      <td class="muted admin-optional">
        <Show when={props.user.lastSignInAt} fallback={t(strings.never)}>
          {(time) => <Age of={time()} />}
        </Show>
      </td>
      <td>
        <div class="row end">
          <Button
            size="sm"
            busy={toggle.busy()}
            aria-label={`${toggleLabel()} ${nameOf(props.user)}`}
            onClick={() => toggle.run()}
          >
            {toggleLabel()}
          </Button>
          <Button
            size="sm"
            aria-label={`${t(strings.remove)} ${nameOf(props.user)}`}
            onClick={() => props.onRemove()}
          >
            {t(strings.remove)}
          </Button>
        </div>
      </td>
    </tr>
  )
}
