import { Eye, LockKeyhole } from 'lucide'
import type { Mark } from '../../../shared-schema/credentials.ts'
import { Icon } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { strings } from './strings.ts'
import './mark-button.css'

interface MarkButtonProps {
  name: string
  state: Mark
  /** Shows the name in place of the word for its state. */
  named?: boolean
  onChange(mark: Mark): void
}

/** A badge that says whether a value is secret or public, and changes that when pressed. */
export function MarkButton(props: MarkButtonProps) {
  const isSecret = () => props.state === 'secret'
  const action = () => t(isSecret() ? strings.markPublic : strings.markSecret)
  return (
    <button
      type="button"
      class="badge mark-button"
      data-tone={isSecret() ? 'vault' : 'neutral'}
      aria-label={`${t(strings[props.state])}: ${props.name}. ${action()}`}
      title={action()}
      onClick={() => props.onChange(isSecret() ? 'public' : 'secret')}
    >
      <Icon icon={isSecret() ? LockKeyhole : Eye} size={12} />
      <span class={['truncate', { mono: !!props.named }]}>
        {props.named ? props.name : t(strings[props.state])}
      </span>
    </button>
  )
}
