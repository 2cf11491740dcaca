import { Show } from 'solid-js'
import { formatNumber, t } from '../lib/language.ts'
import { dollars } from '../settings/catalogue.ts'
import type { Usage } from './items.ts'

const short = (count: number) => formatNumber(count, { notation: 'compact' })

const money = (cost: number) => dollars(cost, cost < 0.01 ? { maximumSignificantDigits: 1 } : {})

function costDetail({ cost, unpriced }: Usage): string {
  if (!cost) return ''
  const about = t({
    en: ` About ${money(cost)} at list prices.`,
    pt: ` Cerca de ${money(cost)} a preço de tabela.`,
  })
  const more = t({
    en: ' Replies from a model with no known price are not counted.',
    pt: ' Respostas de um modelo sem preço conhecido não entram na conta.',
  })
  return unpriced ? about + more : about
}

export function UsageMeter(props: { usage: Usage }) {
  const share = () => props.usage.context && Math.min(1, props.usage.context.used / props.usage.context.size)
  const percent = () => formatNumber(share() ?? 0, { style: 'percent' })
  function detail(): string {
    const { input, cached, output, context } = props.usage
    const [sent, reused, received] = [input, cached, output].map((count) => formatNumber(count))
    const totals =
      t({
        en: `${sent} tokens sent (${reused} from the cache), ${received} received.`,
        pt: `${sent} tokens enviados (${reused} do cache), ${received} recebidos.`,
      }) + costDetail(props.usage)
    if (!context) return totals
    const [used, size] = [context.used, context.size].map((count) => formatNumber(count))
    return `${totals} ${t({ en: `Context: ${used} of ${size}.`, pt: `Contexto: ${used} de ${size}.` })}`
  }
  return (
    <Show when={props.usage.input + props.usage.output}>
      {(total) => (
        <span class="usage" role="img" aria-label={detail()} title={detail()}>
          <span class="usage-total">{short(total())} tokens</span>
          <Show when={props.usage.cost}>
            {(cost) => <span>{money(cost()) + (props.usage.unpriced ? '+' : '')}</span>}
          </Show>
          <Show when={props.usage.context}>
            <span class="usage-ring" style={{ '--share': share() }} />
            {t({ en: `${percent()} of context`, pt: `${percent()} do contexto` })}
          </Show>
        </span>
      )}
    </Show>
  )
}
