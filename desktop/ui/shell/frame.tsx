import { createEffect, createMemo, Match, Show, Switch, useContext } from 'solid-js'
import { TenantsScreen } from '../admin/tenants-screen.tsx'
import { Chat } from '../chat/chat.tsx'
import { ChooseFolder, ChooseModel } from '../first-run/first-run.tsx'
import { LoadingState, Spinner, toastError } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { connection, onAppEvent } from '../lib/events.ts'
import { t } from '../lib/language.ts'
import { createMediaQuery } from '../lib/media-query.ts'
import { closeSettings, openSession, place, selectProject, selectSession } from '../lib/navigation.ts'
import { FolderDialog } from '../projects/folder-dialog.tsx'
import { MissingProject } from '../projects/missing-project.tsx'
import { createProjectPicker } from '../projects/project-picker.ts'
import { SettingsDialog } from '../settings/settings-dialog.tsx'
import { Sidebar } from '../sidebar/sidebar.tsx'
import { AppData } from './app-data.ts'
import { callForAttention } from './attention.ts'
import { Boundary } from './boundary.tsx'
import { listenForCommands } from './commands.ts'
import { SidePanel } from './side-panel.tsx'
import { strings } from './strings.ts'
import './frame.css'

/** Below this there is no room for the sidebar, the chat and a panel side by side. */
const NARROW = '(width < 1080px)'

export function Frame() {
  const data = useContext(AppData)
  const picker = createProjectPicker()
  const narrow = createMediaQuery(NARROW)
  const projectId = createMemo(() => (data.project()?.missing ? undefined : data.project()?.id))
  const sessionId = createMemo(() => (place().projectId === projectId() ? place().sessionId : undefined))
  const panel = createMemo(() => (projectId() && !place().tenants ? place().panel : undefined))
  const needsModel = () => data.model.data() && !data.model.data()?.choice

  listenForCommands(picker.choose)
  callForAttention()
  onAppEvent(async (event) => {
    if (event.type !== 'show') return
    await data.projects.reload()
    closeSettings()
    openSession(event.projectId, event.sessionId)
  })

  // With no project chosen, or one that is gone, the one shown becomes the one chosen.
  createEffect(
    () => [data.project()?.id, place().projectId],
    ([shown, chosen]) => {
      if (shown !== chosen) selectProject(shown)
    },
  )

  // An app that signs in at the local platform needs it from the moment that its project is open.
  createEffect(projectId, (id) => {
    if (id) call(projectApi.firebase.opened.$post({ param: { projectId: id } })).catch(toastError)
  })

  return (
    <div class="frame">
      <Sidebar compact={narrow() && !!panel()} onOpenProject={picker.choose} />
      <main class="frame-main">
        <Boundary>
          <Switch>
            <Match when={place().tenants}>
              <TenantsScreen />
            </Match>
            <Match when={!data.project()}>
              <ChooseFolder onChoose={picker.choose} />
            </Match>
            <Match when={data.project()?.missing && data.project()}>
              {(project) => <MissingProject project={project()} />}
            </Match>
            <Match when={!data.model.data() && !data.model.error()}>
              <LoadingState />
            </Match>
            <Match when={needsModel() && !sessionId()}>
              <ChooseModel />
            </Match>
            <Match when={projectId()} keyed>
              {(id) => <Chat projectId={id} sessionId={sessionId()} onSession={selectSession} />}
            </Match>
          </Switch>
        </Boundary>
      </main>
      <Show when={panel() && projectId()} keyed>
        {(id) => <SidePanel projectId={id} />}
      </Show>
      <div class="frame-status" role="status">
        <Show when={connection() === 'offline'}>
          <p class="offline-bar">
            <Spinner size={14} />
            {t(strings.reconnecting)}
          </p>
        </Show>
      </div>
      <SettingsDialog projectId={projectId()} />
      <Show when={picker.browsing()}>
        <FolderDialog onOpen={picker.open} onClose={picker.close} />
      </Show>
    </div>
  )
}
