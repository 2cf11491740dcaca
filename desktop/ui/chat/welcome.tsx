import { Compass, CreditCard, Flame, MonitorCheck } from 'lucide'
import { For, Show } from 'solid-js'
import { Findings } from '../credentials/findings.tsx'
import { Icon, Logo } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { place } from '../lib/navigation.ts'
import { useChat } from './context.ts'

const STARTERS = [
  {
    icon: Compass,
    text: { en: 'Explain how this project fits together', pt: 'Explique como este projeto se organiza' },
  },
  { icon: CreditCard, text: { en: 'Add Stripe payments', pt: 'Adicione pagamentos com a Stripe' } },
  { icon: Flame, text: { en: 'Add sign-in with Firebase', pt: 'Adicione login com o Firebase' } },
  {
    icon: MonitorCheck,
    command: '/te2e ',
    text: { en: 'Test the app in a browser', pt: 'Teste o app em um navegador' },
  },
]

export function Welcome() {
  const chat = useChat()
  return (
    <div class="welcome">
      <Logo size={40} />
      <h2>{t({ en: 'What shall we work on?', pt: 'No que vamos trabalhar?' })}</h2>
      <p class="muted">
        {t({
          en: 'The agent reads, edits and runs your project. Your keys stay in .env, where the model cannot see them.',
          pt: 'O agente lê, edita e executa o seu projeto. Suas chaves ficam no .env, onde o modelo não as vê.',
        })}
      </p>
      <div class="starters">
        <For each={STARTERS}>
          {({ icon, text, command = '' }) => (
            <button type="button" onClick={() => chat.putInComposer(command + t(text))}>
              <Icon icon={icon} size={15} />
              {t(text)}
            </button>
          )}
        </For>
      </div>
      {/* The panel shows the same, in full. */}
      <Show when={place().panel !== 'credentials'}>
        <Findings projectId={chat.session.address().projectId} />
      </Show>
    </div>
  )
}
