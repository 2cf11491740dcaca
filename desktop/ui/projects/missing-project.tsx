import { FolderX } from 'lucide'
import { Show, useContext } from 'solid-js'
import { Button, EmptyState, toastError } from '../kit/index.ts'
import { strings as kit } from '../kit/strings.ts'
import { call, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { AppData, type ProjectEntry } from '../shell/app-data.ts'
import { FolderDialog } from './folder-dialog.tsx'
import { createProjectPicker } from './project-picker.ts'
import { strings } from './strings.ts'

export function MissingProject(props: { project: ProjectEntry }) {
  const { projects } = useContext(AppData)
  const picker = createProjectPicker(() => props.project.id)
  const forget = () => call(projectApi.$delete({ param: { projectId: props.project.id } })).catch(toastError)
  return (
    <>
      <header class="screen-header">
        <h1 class="truncate">{props.project.name}</h1>
      </header>
      <EmptyState
        icon={FolderX}
        tone="warning"
        title={t(strings.missing)}
        description={t(strings.missingHelp(props.project.path))}
      >
        <Button variant="primary" onClick={picker.choose}>
          {t(strings.findFolder)}
        </Button>
        <Button onClick={projects.reload}>{t(kit.tryAgain)}</Button>
        <Button onClick={forget}>{t(strings.forget)}</Button>
      </EmptyState>
      <Show when={picker.browsing()}>
        <FolderDialog title={t(strings.findFolder)} onOpen={picker.open} onClose={picker.close} />
      </Show>
    </>
  )
}
