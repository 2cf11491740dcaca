import { Eye, HandCoins, LockKeyhole, Pencil, Trash } from 'lucide'
import { Show } from 'solid-js'
import type { EnvVariable, Mark } from '../../../shared-schema/credentials.ts'
import { shipsToBrowser } from '../../../shared-schema/env-names.ts'
import type { Loan, LoanOffer } from '../../../shared-schema/loans.ts'
import { Badge, Button, Icon, Menu, MenuItem, MenuSeparator } from '../kit/index.ts'
import { t } from '../lib/language.ts'
import { canGenerate } from './generate.ts'
import { loanStrings } from './loan-strings.ts'
import { hostsOf, termOf } from './loans.ts'
import { MarkButton } from './mark-button.tsx'
import { strings } from './strings.ts'

export type RowAction = 'change' | 'remove' | 'lend' | 'show-loan' | 'revoke'

interface VariableRowProps extends EnvVariable {
  offer: LoanOffer | undefined
  loans: Loan[]
  onMark(mark: Mark): void
  onAction(action: RowAction): void
}

export function VariableRow(props: VariableRowProps) {
  const mark = () => (props.state === 'empty' ? undefined : props.state)
  const isLent = () => props.loans.length > 0
  const canLend = () => Boolean(props.offer) && (!isLent() || termOf(props.loans) === 'otherSession')
  /** The menu has the rest: values that commands send to no host, and those that cannot be lent. */
  const invitesLoan = () =>
    canLend() &&
    (props.offer?.needsHost ? !canGenerate(props.name) && !shipsToBrowser(props.name) : !props.offer?.problem)

  return (
    <li>
      <div class="row">
        <span class="mono grow">{props.name}</span>
        <Show when={invitesLoan()}>
          <Button
            size="sm"
            variant="ghost"
            aria-label={t(loanStrings.lendName(props.name))}
            onClick={() => props.onAction('lend')}
          >
            {t(loanStrings.lend)}
          </Button>
        </Show>
        <Show when={mark()} fallback={<Badge>{t(strings.empty)}</Badge>}>
          {(state) => <MarkButton name={props.name} state={state()} onChange={props.onMark} />}
        </Show>
        <Menu size="sm" label={t(strings.actionsFor(props.name))}>
          <MenuItem icon={Pencil} onSelect={() => props.onAction('change')}>
            {t(strings.change)}
          </MenuItem>
          <Show when={canLend()}>
            <MenuItem icon={HandCoins} onSelect={() => props.onAction('lend')}>
              {t(loanStrings.lendMore)}
            </MenuItem>
          </Show>
          <Show when={props.state === 'secret'}>
            <MenuItem icon={Eye} onSelect={() => props.onMark('public')}>
              {t(strings.markPublic)}
            </MenuItem>
          </Show>
          <Show when={props.state === 'public'}>
            <MenuItem icon={LockKeyhole} onSelect={() => props.onMark('secret')}>
              {t(strings.markSecret)}
            </MenuItem>
          </Show>
          <MenuSeparator />
          <MenuItem icon={Trash} danger onSelect={() => props.onAction('remove')}>
            {t(strings.remove)}
          </MenuItem>
        </Menu>
      </div>
      <Show when={isLent()}>
        <div class="row">
          <button
            type="button"
            class="variable-loan"
            title={t(loanStrings.showLoan)}
            onClick={() => props.onAction('show-loan')}
          >
            <Icon icon={HandCoins} size={13} />
            {t(loanStrings.lentTo(hostsOf(props.loans).join(', ')))} · {t(loanStrings[termOf(props.loans)])}
          </button>
          <Button
            size="sm"
            variant="ghost"
            aria-label={t(loanStrings.revokeName(props.name))}
            onClick={() => props.onAction('revoke')}
          >
            {t(loanStrings.revoke)}
          </Button>
        </div>
      </Show>
    </li>
  )
}
