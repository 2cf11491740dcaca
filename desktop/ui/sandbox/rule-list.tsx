import { Plus, RotateCcw, Trash2 } from 'lucide'
import { createSignal, For, Show } from 'solid-js'
import type { RuleAction, RuleView } from '../../../shared-schema/rules.ts'
import {
  Badge,
  Button,
  ConfirmDialog,
  IconButton,
  Loaded,
  Section,
  Select,
  TextField,
  toastError,
} from '../kit/index.ts'
import { api, call, messageOf } from '../lib/api.ts'
import { focusAfter, focusSoon, inTextField } from '../lib/focus.ts'
import { t } from '../lib/language.ts'
import { createQuery } from '../lib/query.ts'
import { createTask } from '../lib/task.ts'
import { strings } from './strings.ts'

const ACTIONS: RuleAction[] = ['block', 'ask', 'ordinary']
const optionsOf = (actions: RuleAction[]) => actions.map((value) => ({ value, label: t(strings[value]) }))

/** Where the keyboard goes when the button that had it is gone. */
const focusFormAfter = (work: Promise<unknown>) =>
  focusAfter(work, () => focusSoon('.sandbox-add input'), inTextField)

function AddRule() {
  const [pattern, setPattern] = createSignal('')
  const [action, setAction] = createSignal<RuleAction>('ask')
  const add = createTask(async () => {
    const json = { pattern: pattern(), action: action() }
    await focusFormAfter(call(api.rules.$post({ json })))
    // What was typed meanwhile is the start of the next rule.
    if (pattern().startsWith(json.pattern)) setPattern(pattern().slice(json.pattern.length))
  })
  function submit(event: SubmitEvent) {
    event.preventDefault()
    void add.run()
  }
  return (
    <form class="sandbox-add" onSubmit={submit}>
      <TextField
        class="grow"
        hideLabel
        mono
        label={t(strings.newRule)}
        placeholder="docker compose down -v"
        maxlength={200}
        value={pattern()}
        error={add.error() ? t(messageOf(add.error())) : undefined}
        onChange={(text) => {
          setPattern(text)
          add.clearError()
        }}
      />
      <Select
        class="sandbox-action"
        hideLabel
        label={t(strings.newAction)}
        options={optionsOf(['block', 'ask'])}
        value={action()}
        onChange={setAction}
      />
      <Button type="submit" icon={Plus} busy={add.busy()} disabled={!pattern().trim()}>
        {t(strings.add)}
      </Button>
    </form>
  )
}

function RuleRow(props: { rule: RuleView; onRemove(): void }) {
  const change = (action: RuleAction) =>
    call(api.rules[':id'].$patch({ param: { id: props.rule.id }, json: { action } })).catch(toastError)
  return (
    <li>
      <div class="grow">
        <p class="row wrap">
          <code class="sandbox-code">{props.rule.pattern}</code>
          <Show when={props.rule.custom}>
            <Badge tone="accent">{t(strings.yours)}</Badge>
          </Show>
        </p>
        <Show when={props.rule.problem}>{(problem) => <p class="field-error small">{t(problem())}</p>}</Show>
        <Show when={!props.rule.custom}>
          <p class="muted small">{t(props.rule.reason)}</p>
        </Show>
      </div>
      <Select
        class="sandbox-action"
        hideLabel
        label={t(strings.actionFor(props.rule.pattern))}
        options={optionsOf(ACTIONS)}
        value={props.rule.action}
        onChange={change}
      />
      <IconButton
        icon={Trash2}
        label={t(strings.removeRule(props.rule.pattern))}
        onClick={() => props.onRemove()}
      />
    </li>
  )
}

export function RuleList() {
  const query = createQuery(() => call(api.rules.$get()), ['rules'])
  const [resetting, setResetting] = createSignal(false)
  const [removing, setRemoving] = createSignal<RuleView>()
  return (
    <Section
      title={t(strings.dangerous)}
      description={t(strings.dangerousHelp)}
      action={
        <Button
          size="sm"
          icon={RotateCcw}
          disabled={query.data()?.isDefault ?? true}
          onClick={() => setResetting(true)}
        >
          {t(strings.reset)}
        </Button>
      }
    >
      <AddRule />
      <Loaded query={query}>
        {(list) => (
          <ul class="sandbox-list">
            <For
              each={list().rules}
              keyed={(rule) => rule.id}
              fallback={<li class="muted small">{t(strings.noRules)}</li>}
            >
              {(rule) => <RuleRow rule={rule()} onRemove={() => setRemoving(rule())} />}
            </For>
          </ul>
        )}
      </Loaded>
      <ConfirmDialog
        open={resetting()}
        onClose={() => setResetting(false)}
        title={t(strings.resetTitle)}
        description={t(strings.resetHelp)}
        confirmLabel={t(strings.reset)}
        onConfirm={() => focusFormAfter(call(api.rules.reset.$post()))}
      />
      <Show when={removing()}>
        {(rule) => (
          <ConfirmDialog
            open
            danger
            onClose={() => setRemoving(undefined)}
            title={t(strings.removeTitle)}
            description={t(strings.removeHelp(rule().pattern))}
            confirmLabel={t(strings.remove)}
            onConfirm={() => focusFormAfter(call(api.rules[':id'].$delete({ param: { id: rule().id } })))}
          />
        )}
      </Show>
    </Section>
  )
}
