import { Plus } from 'lucide'
import { createSignal, For, Show } from 'solid-js'
import type { McpOffer } from '../../../shared-schema/mcp.ts'
import { ExactText } from '../diff/exact-text.tsx'
import { Button, Callout, ErrorCallout, Loaded, Section } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { createQuery } from '../lib/query.ts'
import { createTask } from '../lib/task.ts'
import { AddServer } from './add-server.tsx'
import { ServerRow } from './server-row.tsx'
import { strings } from './strings.ts'
import './mcp.css'

export function McpSettings(props: { projectId: string | undefined }) {
  return (
    <Show
      when={props.projectId}
      fallback={<Section title={t(strings.title)} description={t(strings.noProject)} />}
    >
      {(id) => <Servers projectId={id()} />}
    </Show>
  )
}

function Servers(props: { projectId: string }) {
  const query = createQuery(
    () => call(projectApi.mcp.$get({ param: { projectId: props.projectId } })),
    ['mcp'],
  )
  const [adding, setAdding] = createSignal(false)
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      {t(strings.add)}
    </Button>
  )
  return (
    <div class="stack loose">
      <Section title={t(strings.title)} description={t(strings.help)} action={add}>
        <Loaded query={query}>
          {(found) => (
            <For
              each={found().servers}
              keyed={({ name }) => name}
              fallback={<p class="muted">{t(strings.none)}</p>}
            >
              {(server) => <ServerRow projectId={props.projectId} server={server()} />}
            </For>
          )}
        </Loaded>
      </Section>
      <Show when={query.data()?.offers.length || query.data()?.problem}>
        <Section title={t(strings.offers)} description={t(strings.offersHelp)}>
          <Show when={query.data()?.problem}>
            {(problem) => <Callout tone="warning">{t(problem())}</Callout>}
          </Show>
          <For each={query.data()?.offers} keyed={({ id }) => id}>
            {(offer) => <Offer projectId={props.projectId} offer={offer()} />}
          </For>
        </Section>
      </Show>
      <Show when={adding()}>
        <AddServer projectId={props.projectId} onClose={() => setAdding(false)} />
      </Show>
    </div>
  )
}

function Offer(props: { projectId: string; offer: McpOffer }) {
  const task = createTask(() =>
    call(
      projectApi.mcp.import.$post({ param: { projectId: props.projectId }, json: { id: props.offer.id } }),
    ),
  )
  return (
    <div class="mcp-server" role="group" aria-label={props.offer.name}>
      <div class="row">
        <strong class="grow">{props.offer.name}</strong>
        <Button size="sm" busy={task.busy()} disabled={!!props.offer.problem} onClick={() => task.run()}>
          {t(strings.import)}
        </Button>
      </div>
      <Show when={props.offer.problem} fallback={<ExactText class="mcp-text" text={props.offer.target} />}>
        {(problem) => <Callout tone="warning">{t(problem())}</Callout>}
      </Show>
      <For each={props.offer.notes}>{(note) => <p class="muted small">{t(note)}</p>}</For>
      <ErrorCallout error={task.error()} />
    </div>
  )
}
