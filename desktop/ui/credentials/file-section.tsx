import { FileText, KeyRound } from 'lucide'
import { Show } from 'solid-js'
import type { DotenvFile } from '../../../shared-schema/credentials.ts'
import { Button, Callout, EmptyState, ErrorCallout, Section, toast } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createTask } from '../lib/task.ts'
import type { Lending } from './loans.ts'
import { strings } from './strings.ts'
import { VariableList } from './variable-list.tsx'

interface FileSectionProps {
  projectId: string
  file: DotenvFile
  lending: Lending
  /** The first section says what the list means. */
  first: boolean
  /** Its folder has no template yet. */
  offersTemplate: boolean
  /** Opens a card for these names. */
  onFill(names: string[]): void
}

/** One dotenv file: its names, and what its template still asks for. */
export function FileSection(props: FileSectionProps) {
  const param = () => ({ projectId: props.projectId })
  const start = createTask(async () => {
    const { path } = props.file
    await call(projectApi.env.start.$post({ param: param(), json: { file: path } }))
    const { files } = await call(projectApi.env.$get({ param: param() }))
    const unset = files.find((file) => file.path === path)?.template?.unset ?? []
    if (unset.length) props.onFill(unset)
  })
  const createTemplate = createTask(async () => {
    const json = { file: props.file.path }
    const { template, warnings } = await call(projectApi.env.template.$post({ param: param(), json }))
    if (warnings[0]) toast(warnings[0], 'danger')
    else toast(strings.templateMade(template))
  })
  const isNew = () => !props.file.variables.length

  return (
    <Section
      title={t(strings.inFile(props.file.path))}
      description={props.first ? t(strings.inEnvWhy) : undefined}
    >
      <Show when={!isNew()}>
        <VariableList
          projectId={props.projectId}
          file={props.file}
          lending={props.lending}
          onChange={(name) => props.onFill([name])}
        />
      </Show>
      <Show when={!!props.file.template?.unset.length && props.file.template}>
        {(template) => (
          <Callout
            icon={FileText}
            action={
              <Button
                size="sm"
                busy={start.busy()}
                onClick={() => (isNew() ? start.run() : props.onFill(template().unset))}
              >
                {t(isNew() ? strings.startFrom(template().path.split('/').pop()!) : strings.fillIn)}
              </Button>
            }
          >
            <p>{t(strings.unset(template().unset.length, template().path))}</p>
            <p class="mono muted unset-names">{template().unset.join(', ')}</p>
          </Callout>
        )}
      </Show>
      <Show when={!isNew() && props.offersTemplate}>
        <div>
          <Button
            size="sm"
            variant="ghost"
            icon={FileText}
            busy={createTemplate.busy()}
            onClick={() => createTemplate.run()}
          >
            {t(strings.makeTemplate)}
          </Button>
        </div>
      </Show>
      <ErrorCallout error={start.error() ?? createTemplate.error()} />
      <Show when={isNew() && !props.file.template?.unset.length}>
        <EmptyState
          icon={KeyRound}
          tone="vault"
          title={t(strings.nothingYet)}
          description={t(strings.nothingYetWhy)}
        />
      </Show>
    </Section>
  )
}
