import { Match, Switch } from 'solid-js'
import type { CredentialSubmission } from '../../../shared-schema/credentials.ts'
import type { EventOf } from '../../../shared-schema/session.ts'
import { CredentialCard } from '../credentials/credential-card.tsx'
import { toastError } from '../kit/index.ts'
import { call } from '../lib/api.ts'
import { focusAfter } from '../lib/focus.ts'
import { Approval } from './approval.tsx'
import { useChat } from './context.ts'
import type { Prompt } from './items.ts'
import { sessionApi } from './session.ts'

/**
 * What waits for the user. It never takes the focus, so keys meant for the composer cannot answer it;
 * a shortcut brings the focus to this box, from where Tab reaches its buttons.
 */
export function PromptView(props: { prompt: Prompt }) {
  return (
    <div class="prompt" tabindex={-1} data-prompt>
      <Switch>
        <Match when={props.prompt.type === 'approval' && props.prompt}>
          {(approval) => <Approval approval={approval()} />}
        </Match>
        <Match when={props.prompt.type === 'credentials' && props.prompt}>
          {(request) => <Card request={request()} />}
        </Match>
      </Switch>
    </div>
  )
}

function Card(props: { request: EventOf<'credentials'> }) {
  const { session, focusComposer } = useChat()
  const card = sessionApi.cards[':id']
  const param = () => ({ ...session.param(), id: props.request.id })
  const submit = (json: CredentialSubmission) => call(card.$post({ param: param(), json }))
  return (
    <CredentialCard
      projectId={session.address().projectId}
      serviceName={props.request.serviceName}
      askedBy="agent"
      fields={props.request.fields}
      file={props.request.file}
      draftKey={props.request.id}
      alreadySet={props.request.alreadySet}
      onSubmit={submit}
      focusNext={focusComposer}
      onCancel={() => focusAfter(call(card.$delete({ param: param() })), focusComposer).catch(toastError)}
    />
  )
}
