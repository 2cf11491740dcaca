import type { Localized } from '../../../../shared-schema/text.ts'
import type { Borrower } from '../../broker/active-loan.ts'
import type { Scrubber } from '../../secrets/scrubber.ts'
import type { ServerLog } from './server-log.ts'

const MAX_REMARKS = 100

/** Writes into the dev server's log each new kind of use of a loan, and each new failure. */
export function loanLog(log: ServerLog, scrubber: Scrubber): Pick<Borrower, 'onUse' | 'onProblem'> {
  const written = new Set<string>()
  function remark({ en, pt }: Localized): void {
    if (written.has(en) || written.size >= MAX_REMARKS) return
    written.add(en)
    log.remark({ en: scrubber.scrub(en), pt: scrubber.scrub(pt) })
  }
  return {
    onProblem: remark,
    onUse: ({ name, host, request }) =>
      remark({
        en: `${name} → ${host}: ${request ?? 'connected'}`,
        pt: `${name} → ${host}: ${request ?? 'conectado'}`,
      }),
  }
}
