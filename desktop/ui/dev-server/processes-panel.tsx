import { createMemo, createSignal, For, Show } from 'solid-js'
import { Button } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createQuery } from '../lib/query.ts'
import { DevServerPanel } from './dev-server-panel.tsx'
import { ProcessView } from './process-view.tsx'
import { LOOKS } from './status-card.tsx'
import { strings } from './strings.ts'

/** The dev server, and a button for each background process once there is one. */
export function ProcessesPanel(props: { projectId: string }) {
  const processes = createQuery(
    () => call(projectApi.processes.$get({ param: { projectId: props.projectId } })),
    ['dev-server'],
  )
  const [chosen, setChosen] = createSignal<string>()
  const shown = createMemo(() => processes.data()?.find(({ name }) => name === chosen())?.name)
  return (
    <div class="stack processes">
      <Show when={processes.data()?.length}>
        <div class="row wrap" role="group" aria-label={t(strings.process.all)}>
          <Button size="sm" aria-pressed={shown() ? 'false' : 'true'} onClick={() => setChosen(undefined)}>
            {t(strings.process.devServer)}
          </Button>
          <For each={processes.data()} keyed={({ name }) => name}>
            {(process) => (
              <Button
                size="sm"
                icon={LOOKS[process().phase].icon}
                data-tone={LOOKS[process().phase].tone}
                title={t(strings[process().phase])}
                aria-pressed={shown() === process().name ? 'true' : 'false'}
                onClick={() => setChosen(process().name)}
              >
                {process().name}
              </Button>
            )}
          </For>
        </div>
      </Show>
      <Show when={shown()} keyed fallback={<DevServerPanel projectId={props.projectId} />}>
        {(name) => <ProcessView projectId={props.projectId} name={name} />}
      </Show>
    </div>
  )
}
