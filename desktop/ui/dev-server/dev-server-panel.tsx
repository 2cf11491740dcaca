import { Play, RotateCw, Server } from 'lucide'
import { createMemo, createSignal, Show } from 'solid-js'
import type { DevCommand, DevServerPreview, DevServerStatus } from '../../../shared-schema/dev-server.ts'
import { Button, EmptyState, Loaded } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createQuery } from '../lib/query.ts'
import { createTask } from '../lib/task.ts'
import { RealValues } from './real-values.tsx'
import { ServerLog } from './server-log.tsx'
import { ConfirmStart } from './start-preview.tsx'
import { StatusCard } from './status-card.tsx'
import { strings } from './strings.ts'
import './dev-server.css'

const routes = projectApi['dev-server']

export function DevServerPanel(props: { projectId: string }) {
  const param = () => ({ projectId: props.projectId })
  const query = createQuery(() => call(routes.$get({ param: param() })), ['dev-server'])
  const loadPreview = (use?: DevCommand) => call(routes.start.$get({ param: param(), query: { use } }))
  /** The scripts are read again at each start and stop, not at each line of the log. */
  const moment = createMemo(() => query.data()?.command && `${query.data()?.phase} ${query.data()?.command}`)
  const preview = createQuery(async () => (moment() ? loadPreview() : undefined), [], { keep: true })
  const [asking, setAsking] = createSignal<{
    shown: DevServerPreview
    values: DevServerStatus['values']
    use?: DevCommand
  }>()
  const launch = (values: DevServerStatus['values'], use?: DevCommand, confirmed?: string) =>
    call(routes.start.$post({ param: param(), json: { values, confirmed, use } })).finally(query.reload)
  async function start(values: DevServerStatus['values'], use?: DevCommand): Promise<void> {
    const shown = await loadPreview(use)
    if (shown.danger) setAsking({ shown, values, use })
    else await launch(values, use)
  }
  const stop = () => call(routes.stop.$post({ param: param() })).finally(query.reload)
  const task = createTask((action: () => Promise<unknown>) => action())

  return (
    <Loaded query={query}>
      {(status) => (
        <Show
          when={status().command}
          fallback={
            <EmptyState
              icon={Server}
              title={t(strings.noScript)}
              description={t(status().problem ?? strings.stopped)}
            >
              <Button icon={RotateCw} onClick={query.reload}>
                {t(strings.lookAgain)}
              </Button>
            </EmptyState>
          }
        >
          <div class="stack dev-server">
            <StatusCard
              status={status()}
              scripts={preview.data()?.scripts}
              labels={strings}
              busy={task.busy()}
              error={task.error()}
              onStart={() => task.run(() => start(status().values))}
              onStop={() => task.run(stop)}
            >
              <Show when={status().projectCommand}>
                {(command) => (
                  <div>
                    <Button
                      size="sm"
                      icon={Play}
                      onClick={() => task.run(() => start('stand-ins', 'project'))}
                    >
                      {t(strings.useProject(command()))}
                    </Button>
                  </div>
                )}
              </Show>
            </StatusCard>
            <RealValues
              values={status().values}
              onReal={start}
              onStandIns={() => task.run(() => start('stand-ins'))}
            />
            <Show when={asking()} keyed>
              {({ shown, values, use }) => (
                <ConfirmStart
                  preview={shown}
                  label={strings.start}
                  onConfirm={() => launch(values, use, shown.id)}
                  onClose={() => setAsking(undefined)}
                />
              )}
            </Show>
            <ServerLog lines={status().log} />
          </div>
        </Show>
      )}
    </Loaded>
  )
}
