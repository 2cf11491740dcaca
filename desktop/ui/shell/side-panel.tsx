import { X } from 'lucide'
import { Show, useContext } from 'solid-js'
import { CredentialsPanel } from '../credentials/credentials-panel.tsx'
import { ProcessesPanel } from '../dev-server/processes-panel.tsx'
import { IconButton } from '../kit/index.ts'
import { focusSoon } from '../lib/focus.ts'
import { t } from '../lib/language.ts'
import { closePanel, place } from '../lib/navigation.ts'
import { AppData } from './app-data.ts'
import { Boundary } from './boundary.tsx'
import { COMMANDS } from './commands.ts'
import { strings } from './strings.ts'

export function SidePanel(props: { projectId: string }) {
  const { project } = useContext(AppData)
  const panel = () => place().panel ?? 'credentials'
  function close() {
    focusSoon(`[data-command='${panel()}']`)
    closePanel()
  }
  return (
    <aside class="side-panel" aria-labelledby="side-panel-title" tabindex={-1}>
      <div class="screen-header">
        <h2 id="side-panel-title">{t(COMMANDS[panel()].label)}</h2>
        <span class="grow truncate muted small">{project()?.name}</span>
        <IconButton icon={X} label={t(strings.closePanel)} onClick={close} />
      </div>
      <div class="side-panel-body">
        <Boundary>
          <Show when={panel() === 'credentials'} fallback={<ProcessesPanel projectId={props.projectId} />}>
            <CredentialsPanel projectId={props.projectId} />
          </Show>
        </Boundary>
      </div>
    </aside>
  )
}
