import { CHECKS, remedyFor } from '../../../shared-schema/readiness.ts'
import { CofreError } from '../../core/base/errors.ts'
import type { Cofre } from '../../core/cofre.ts'
import { adminClient } from '../../core/platform/admin-client.ts'
import { showProgress } from '../progress.ts'
import { columns, print } from './output.ts'

export async function readiness(cofre: Cofre, { json }: { json?: boolean }): Promise<void> {
  showProgress(cofre)
  const result = await adminClient(cofre.platform).readiness()
  print(result, json, ({ checks }) =>
    columns(checks.map((check) => [check.status, CHECKS[check.name].label.en, remedyFor(check)?.en ?? ''])),
  )
  if (!result.ready)
    throw new CofreError({ en: 'The platform is not ready.', pt: 'A plataforma não está pronta.' })
}
