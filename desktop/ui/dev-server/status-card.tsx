import type { JSX } from '@solidjs/web'
import { CircleAlert, CircleCheck, CircleStop, ExternalLink, Hourglass, Play, RotateCw, Square } from 'lucide'
import { Show } from 'solid-js'
import type { DevServerPreview, DevServerStatus } from '../../../shared-schema/dev-server.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import { Badge, Button, Callout, ErrorCallout, Icon, IconButton } from '../kit/index.ts'
import { messageOf } from '../lib/api.ts'
import { t } from '../lib/language.ts'
import { Scripts } from './start-preview.tsx'
import { strings } from './strings.ts'

export const LOOKS = {
  stopped: { tone: 'neutral', icon: CircleStop },
  starting: { tone: 'info', icon: Hourglass },
  running: { tone: 'success', icon: CircleCheck },
  down: { tone: 'warning', icon: CircleAlert },
  failed: { tone: 'danger', icon: CircleAlert },
} as const

interface Props {
  status: DevServerStatus
  scripts?: DevServerPreview['scripts']
  labels: { start: Localized; stop: Localized }
  busy: boolean
  /** Why the last start or stop failed. */
  error: unknown
  /** Starts it, or restarts it if it runs. */
  onStart(): void
  onStop(): void
  children?: JSX.Element
}

/** The state and the controls of the dev server, or of a background process. */
export function StatusCard(props: Props) {
  const alive = () => ['starting', 'running', 'down'].includes(props.status.phase)
  /** A refused start is usually in the status too. */
  const error = () => (messageOf(props.error).en === props.status.problem?.en ? undefined : props.error)
  return (
    <>
      <div class="card stack">
        <div class="row">
          <span class="grow" role="status">
            <Badge tone={LOOKS[props.status.phase].tone} icon={LOOKS[props.status.phase].icon}>
              {t(strings[props.status.phase])}
            </Badge>
          </span>
          <Show when={alive()}>
            <IconButton
              size="sm"
              icon={RotateCw}
              label={t(strings.restart)}
              onClick={() => props.onStart()}
            />
          </Show>
          <Button
            size="sm"
            variant={alive() ? 'secondary' : 'primary'}
            icon={alive() ? Square : Play}
            busy={props.busy}
            onClick={() => (alive() ? props.onStop() : props.onStart())}
          >
            {t(alive() ? props.labels.stop : props.labels.start)}
          </Button>
        </div>
        <div class="stack tight">
          <Show when={props.status.url}>
            <a class="dev-server-link mono" href={props.status.url} target="_blank" rel="noreferrer">
              {props.status.url}
              <Icon icon={ExternalLink} size={13} />
              <span class="visually-hidden">{t(strings.opensOutside)}</span>
            </a>
          </Show>
          <p class="dev-server-command mono small muted">{props.status.command}</p>
          <Scripts scripts={props.scripts ?? []} />
        </div>
        {props.children}
      </div>
      <Show when={props.status.problem}>{(problem) => <Callout tone="danger">{t(problem())}</Callout>}</Show>
      <ErrorCallout error={error()} />
    </>
  )
}
