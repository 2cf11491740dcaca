import type { Loan, NewLoan } from '../../../shared-schema/loans.ts'
import { toast } from '../kit/index.ts'
import { call, projectApi } from '../lib/api.ts'
import { place } from '../lib/navigation.ts'
import { createQuery } from '../lib/query.ts'
import { loanStrings as strings } from './loan-strings.ts'

export type Lending = ReturnType<typeof createLending>

/** A project's loans, by name. */
export function createLending(projectId: () => string) {
  const param = () => ({ projectId: projectId() })
  const query = createQuery(() => call(projectApi.loans.$get({ param: param() })), ['env'])
  return {
    offerOf: (name: string) => query.data()?.offers.find((offer) => offer.name === name),
    loansOf: (name: string) => query.data()?.loans.filter((loan) => loan.name === name) ?? [],
    usesOf: (name: string) => query.data()?.uses.filter((use) => use.name === name) ?? [],
    reload: query.reload,
    async lend(json: NewLoan) {
      await call(projectApi.loans.$post({ param: param(), json }))
      await query.reload()
    },
    async revoke(name: string) {
      await call(projectApi.loans[':name'].$delete({ param: { ...param(), name } }))
      toast(strings.revoked(name))
    },
  }
}

/** How long the longest of a name's loans lasts, as seen from the open session. */
export function termOf(loans: Loan[]) {
  if (loans.some(({ sessionId }) => !sessionId)) return 'lasting'
  return loans.some(({ sessionId }) => sessionId === place().sessionId) ? 'thisSession' : 'otherSession'
}

export const hostsOf = (loans: Loan[]) => [...new Set(loans.map(({ host }) => host))]
