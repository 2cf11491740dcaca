import {
  CircleAlert,
  CircleCheck,
  CircleStop,
  ExternalLink,
  Hourglass,
  Play,
  RotateCw,
  Server,
  Square,
} from 'lucide'
import { createMemo, createSignal, Show } from 'solid-js'
import type { DevCommand, DevServerPreview, DevServerStatus } from '../../../shared-schema/dev-server.ts'
import { Badge, Button, Callout, EmptyState, ErrorCallout, Icon, IconButton, Loaded } from '../kit/index.ts'
import { call, messageOf, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createQuery } from '../lib/query.ts'
import { createTask } from '../lib/task.ts'
import { RealValues } from './real-values.tsx'
import { ServerLog } from './server-log.tsx'
import { ConfirmStart, Scripts } from './start-preview.tsx'
import { strings } from './strings.ts'
import './dev-server.css'

const LOOKS = {
  stopped: { tone: 'neutral', icon: CircleStop },
  starting: { tone: 'info', icon: Hourglass },
  running: { tone: 'success', icon: CircleCheck },
  down: { tone: 'warning', icon: CircleAlert },
  failed: { tone: 'danger', icon: CircleAlert },
} as const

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
  const alive = () => ['starting', 'running', 'down'].includes(query.data()?.phase ?? '')
  /** A refused start is usually in the status too. */
  const error = () => (messageOf(task.error()).en === query.data()?.problem?.en ? undefined : task.error())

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
            <div class="card stack">
              <div class="row">
                <span class="grow" role="status">
                  <Badge tone={LOOKS[status().phase].tone} icon={LOOKS[status().phase].icon}>
                    {t(strings[status().phase])}
                  </Badge>
                </span>
                <Show when={alive()}>
                  <IconButton
                    size="sm"
                    icon={RotateCw}
                    label={t(strings.restart)}
                    onClick={() => task.run(() => start(status().values))}
                  />
                </Show>
                <Button
                  size="sm"
                  variant={alive() ? 'secondary' : 'primary'}
                  icon={alive() ? Square : Play}
                  busy={task.busy()}
                  onClick={() => task.run(alive() ? stop : () => start('stand-ins'))}
                >
                  {t(alive() ? strings.stop : strings.start)}
                </Button>
              </div>
              <div class="stack tight">
                <Show when={status().url}>
                  <a class="dev-server-link mono" href={status().url} target="_blank" rel="noreferrer">
                    {status().url}
                    <Icon icon={ExternalLink} size={13} />
                    <span class="visually-hidden">{t(strings.opensOutside)}</span>
                  </a>
                </Show>
                <p class="dev-server-command mono small muted">{status().command}</p>
                <Scripts scripts={preview.data()?.scripts ?? []} />
              </div>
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
            </div>
            <Show when={status().problem}>
              {(problem) => <Callout tone="danger">{t(problem())}</Callout>}
            </Show>
            <ErrorCallout error={error()} />
            <RealValues
              values={status().values}
              onReal={start}
              onStandIns={() => task.run(() => start('stand-ins'))}
            />
            <Show when={asking()} keyed>
              {({ shown, values, use }) => (
                <ConfirmStart
                  preview={shown}
                  onConfirm={() => launch(values, use, shown.id)}
                  onClose={() => setAsking(undefined)}
                />
              )}
            </Show>
            <ServerLog
              text={status()
                .log.map((line) => (typeof line === 'string' ? line : t(line)))
                .join('\n')}
            />
          </div>
        </Show>
      )}
    </Loaded>
  )
}
