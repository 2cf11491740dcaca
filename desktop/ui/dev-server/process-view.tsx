import { Trash } from 'lucide'
import { createMemo, createSignal, Show } from 'solid-js'
import type { DevServerPreview } from '../../../shared-schema/dev-server.ts'
import { Button, Loaded } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createQuery } from '../lib/query.ts'
import { createTask } from '../lib/task.ts'
import { ServerLog } from './server-log.tsx'
import { ConfirmStart } from './start-preview.tsx'
import { StatusCard } from './status-card.tsx'
import { strings } from './strings.ts'

const routes = projectApi.processes[':name']

/** One background process. */
export function ProcessView(props: { projectId: string; name: string }) {
  const param = () => ({ projectId: props.projectId, name: props.name })
  const query = createQuery(() => call(routes.$get({ param: param() })), ['dev-server'])
  const loadPreview = () => call(routes.start.$get({ param: param() }))
  const moment = createMemo(() => query.data() && `${query.data()?.phase} ${query.data()?.command}`)
  const preview = createQuery(async () => (moment() ? loadPreview() : undefined), [], { keep: true })
  const [asking, setAsking] = createSignal<DevServerPreview>()
  const launch = (confirmed?: string) =>
    call(routes.start.$post({ param: param(), json: { confirmed } })).finally(query.reload)
  async function start(): Promise<void> {
    const shown = await loadPreview()
    if (shown.danger) setAsking(shown)
    else await launch()
  }
  const stop = () => call(routes.stop.$post({ param: param() })).finally(query.reload)
  const task = createTask((action: () => Promise<unknown>) => action())

  return (
    <Loaded query={query}>
      {(status) => (
        <div class="stack dev-server">
          <StatusCard
            status={status()}
            scripts={preview.data()?.scripts}
            labels={strings.process}
            busy={task.busy()}
            error={task.error()}
            onStart={() => task.run(start)}
            onStop={() => task.run(stop)}
          >
            <Show when={['stopped', 'failed'].includes(status().phase)}>
              <div>
                <Button
                  size="sm"
                  icon={Trash}
                  onClick={() => task.run(() => call(routes.$delete({ param: param() })))}
                >
                  {t(strings.process.remove)}
                </Button>
              </div>
            </Show>
          </StatusCard>
          <Show when={asking()} keyed>
            {(shown) => (
              <ConfirmStart
                preview={shown}
                label={strings.process.start}
                onConfirm={() => launch(shown.id)}
                onClose={() => setAsking(undefined)}
              />
            )}
          </Show>
          <ServerLog lines={status().log} />
        </div>
      )}
    </Loaded>
  )
}
