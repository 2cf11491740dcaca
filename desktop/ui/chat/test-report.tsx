import { CircleCheck, CircleQuestionMark, CircleX } from 'lucide'
import { For, Show } from 'solid-js'
import type { SeenAction, ToolView } from '../../../shared-schema/tool-view.ts'
import { revealed } from '../diff/exact-text.tsx'
import { Icon } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import './results.css'

type Report = Omit<Extract<ToolView, { kind: 'report' }>, 'kind'>
type Step = Report['steps'][number]

const LOOKS = {
  passed: { tone: 'success', icon: CircleCheck, label: { en: 'Passed', pt: 'Passou' } },
  claimed: {
    tone: 'warning',
    icon: CircleQuestionMark,
    label: { en: 'Said to pass', pt: 'Aprovada segundo o modelo' },
  },
  failed: { tone: 'danger', icon: CircleX, label: { en: 'Failed', pt: 'Falhou' } },
}

const HEADLINES = {
  passed: { en: 'The test passed', pt: 'O teste passou' },
  claimed: { en: 'The test passed, by the model’s word', pt: 'O teste passou, segundo o modelo' },
  failed: { en: 'The test failed', pt: 'O teste falhou' },
}
const NOT_TESTED = { en: 'Not tested: no page was opened', pt: 'Não testado: nenhuma página foi aberta' }

/** A pass needs actions that Cofre saw, and that all worked. */
function outcomeOf({ passed, seen = [] }: Step): keyof typeof LOOKS {
  if (!passed) return 'failed'
  return seen.length && seen.every(({ done }) => done) ? 'passed' : 'claimed'
}

export function TestReport(props: Report) {
  const outcomes = () => props.steps.map(outcomeOf)
  const overall = () =>
    (['failed', 'claimed'] as const).find((worse) => outcomes().includes(worse)) ?? 'passed'
  const score = () => [props.steps.filter((step) => step.passed).length, props.steps.length]
  return (
    <div class="test-report">
      <p class="row wrap" data-tone={LOOKS[overall()].tone}>
        <strong class="grow">{t(props.opened === false ? NOT_TESTED : HEADLINES[overall()])}</strong>
        <Show when={props.opened !== false}>
          {t({
            en: `Steps passed: ${score().join(' of ')}`,
            pt: `Etapas aprovadas: ${score().join(' de ')}`,
          })}
        </Show>
      </p>
      <ol class="plain-list">
        <For each={props.steps}>{(step) => <StepRow step={step} />}</For>
      </ol>
      <Show when={props.others?.length}>
        <details class="muted small">
          <summary>{t({ en: 'Other actions that Cofre saw', pt: 'Outras ações que o Cofre viu' })}</summary>
          <Actions actions={props.others ?? []} />
        </details>
      </Show>
    </div>
  )
}

function StepRow(props: { step: Step }) {
  const look = () => LOOKS[outcomeOf(props.step)]
  return (
    <li data-tone={look().tone}>
      <Icon icon={look().icon} size={15} label={t(look().label)} />
      <div class="grow">
        {props.step.step}
        <Show when={props.step.detail}>
          <p class="muted">{props.step.detail}</p>
        </Show>
        <div class="muted small">
          <Show
            when={props.step.seen?.length}
            fallback={t({
              en: 'Only the model’s word: no action is tied to it.',
              pt: 'Só a palavra do modelo: nenhuma ação está ligada a ela.',
            })}
          >
            <Actions actions={props.step.seen ?? []} />
          </Show>
        </div>
      </div>
    </li>
  )
}

const Actions = (props: { actions: SeenAction[] }) => (
  <For each={props.actions}>
    {({ summary, done }) => (
      <p>
        {t(
          done ? { en: 'Cofre saw: ', pt: 'O Cofre viu: ' } : { en: 'Did not work: ', pt: 'Não funcionou: ' },
        )}
        {revealed(t(summary), 'name')}
      </p>
    )}
  </For>
)
