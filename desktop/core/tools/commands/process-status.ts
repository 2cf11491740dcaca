import type { DevServerStatus } from '../../../../shared-schema/dev-server.ts'

export function describeProcess(name: string, { phase, url, problem }: DevServerStatus): string {
  if (phase === 'failed' && problem) return problem.en
  return `The process ${name} is ${phase === 'stopped' ? 'not running' : phase}${url ? ` at ${url}` : ''}.`
}
