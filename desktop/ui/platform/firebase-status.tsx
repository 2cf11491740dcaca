import { Check, CircleAlert, CircleQuestionMark, CirclePause, Copy } from 'lucide'
import { For, Show } from 'solid-js'
import type { SignInCheck } from '../../../shared-schema/firebase.ts'
import { Badge, Button, Callout } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { strings } from './strings.ts'

const LOOKS = {
  ready: { tone: 'success', icon: Check },
  stopped: { tone: 'warning', icon: CirclePause },
  broken: { tone: 'danger', icon: CircleAlert },
  unchecked: { tone: 'warning', icon: CircleQuestionMark },
} as const

export const SignInBadge = (props: { state: SignInCheck['state'] | undefined }) => (
  <Show when={props.state !== 'absent' && props.state}>
    {(state) => <Badge {...LOOKS[state()]}>{t(strings.states[state()])}</Badge>}
  </Show>
)

export const SharedTenant = (props: { folders: string[]; onOwn(): void; onKeep(): void }) => (
  <Callout tone="warning" icon={Copy} title={t(strings.shared)}>
    <div class="stack">
      <ul class="plain-list mono small platform-text">
        <For each={props.folders}>{(folder) => <li>{folder}</li>}</For>
      </ul>
      <div class="row wrap">
        <Button size="sm" onClick={() => props.onOwn()}>
          {t(strings.ownTenant)}
        </Button>
        <Button size="sm" onClick={() => props.onKeep()}>
          {t(strings.keepSharing)}
        </Button>
      </div>
    </div>
  </Callout>
)
