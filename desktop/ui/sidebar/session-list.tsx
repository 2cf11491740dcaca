import { Pencil, Trash2 } from 'lucide'
import { createEffect, createSignal, For, onSettled, Show } from 'solid-js'
import type { SessionSummary } from '../../../shared-schema/session.ts'
import { Button, Menu, MenuItem } from '../kit/index.ts'
import { strings as kit } from '../kit/strings.ts'
import { call, messageOf, projectApi } from '../lib/api.ts'
import { formatDate, t } from '../lib/language.ts'
import { place, selectSession } from '../lib/navigation.ts'
import { createQuery } from '../lib/query.ts'
import { ActivityMark } from './activity-mark.tsx'
import { formatAge } from './age.ts'
import { DeleteSession, RenameSession } from './session-dialogs.tsx'
import { strings } from './strings.ts'

const FIRST_PAGE = 12
const PAGE = 50
/** A search reads every log, so it waits for a pause in the typing. */
const SEARCH_DELAY_MS = 150

/** A session whose first message was rewound has no title until the next. */
const titled = (list: SessionSummary[]) =>
  list.map((session) => ({
    ...session,
    title: session.title || t({ en: 'Empty session', pt: 'Sessão vazia' }),
  }))

export function SessionList(props: { projectId: string; search: string }) {
  const [q, setQ] = createSignal('')
  const [limit, setLimit] = createSignal(FIRST_PAGE)
  const [now, setNow] = createSignal(Date.now())
  const [renaming, setRenaming] = createSignal<SessionSummary>()
  const [deleting, setDeleting] = createSignal<SessionSummary>()
  const sessions = createQuery(
    () =>
      call(projectApi.sessions.$get({ param: { projectId: props.projectId }, query: { q: q() } })).then(
        titled,
      ),
    ['sessions'],
    { keep: true },
  )
  const shown = () =>
    sessions
      .data()
      ?.filter((session, index) => index < limit() || session.waiting || session.id === place().sessionId)

  createEffect(
    () => props.search.trim(),
    (search) => {
      const timer = setTimeout(() => setQ(search), SEARCH_DELAY_MS)
      return () => clearTimeout(timer)
    },
  )
  onSettled(() => {
    const timer = setInterval(() => setNow(Date.now()), 30_000)
    return () => clearInterval(timer)
  })

  return (
    <div class="sidebar-sessions">
      <ul class="plain-list" aria-label={t(strings.sessions)}>
        <For each={shown()} keyed={(session) => session.id}>
          {(session) => (
            <li class="sidebar-row">
              <button
                type="button"
                class="sidebar-button"
                title={`${session().title}\n${formatDate(session().updatedAt)}`}
                aria-current={session().id === place().sessionId && !place().tenants ? 'page' : undefined}
                onClick={() => selectSession(session().id)}
                onDblClick={() => setRenaming(session())}
              >
                <span class="grow truncate">{session().title}</span>
                <ActivityMark running={session().running} waiting={session().waiting}>
                  {formatAge(session().updatedAt, now())}
                </ActivityMark>
              </button>
              <Menu size="sm" class="sidebar-more" label={t(strings.actionsFor(session().title))}>
                <MenuItem icon={Pencil} onSelect={() => setRenaming(session())}>
                  {t(strings.rename)}
                </MenuItem>
                <MenuItem icon={Trash2} danger onSelect={() => setDeleting(session())}>
                  {t(strings.delete)}
                </MenuItem>
              </Menu>
            </li>
          )}
        </For>
      </ul>
      <div role="status">
        <Show when={sessions.data()?.length === 0}>
          <p class="sidebar-note">{t(q() ? strings.noMatches : strings.noSessions)}</p>
        </Show>
        <Show when={sessions.error()}>
          <p class="sidebar-note">{t(messageOf(sessions.error()))}</p>
          <Button size="sm" variant="ghost" onClick={sessions.reload}>
            {t(kit.tryAgain)}
          </Button>
        </Show>
      </div>
      <Show when={sessions.data()?.length !== shown()?.length}>
        <Button size="sm" variant="ghost" onClick={() => setLimit(limit() + PAGE)}>
          {t(strings.showMore)}
        </Button>
      </Show>
      <Show when={renaming()} keyed>
        {(session) => (
          <RenameSession
            reloadList={sessions.reload}
            projectId={props.projectId}
            session={session}
            onClose={() => setRenaming(undefined)}
          />
        )}
      </Show>
      <Show when={deleting()} keyed>
        {(session) => (
          <DeleteSession
            projectId={props.projectId}
            session={session}
            onClose={() => setDeleting(undefined)}
          />
        )}
      </Show>
    </div>
  )
}
