import type { ServerResponse } from 'node:http'
import type { ActiveLoan } from '../active-loan.ts'

/** With a live-mode key, each request that is not a read asks the user. `request` is a method and a path. */
export async function mayWrite(
  loans: ActiveLoan[],
  request: string,
  response: ServerResponse,
): Promise<boolean> {
  const live = loans.find(({ credential }) => credential.destination.live)
  if (!live || /^(?:GET|HEAD) /.test(request)) return true
  const { name, destination } = live.credential
  const gone = new AbortController()
  response.once('close', () => gone.abort())
  const question = {
    reason: {
      en: `${name} is a live-mode key, and this request can change real data or move real money.`,
      pt: `${name} é uma chave do modo de produção, e esta solicitação pode alterar dados reais ou movimentar dinheiro.`,
    },
    question: {
      en: `Send ${request} to ${destination.host}?`,
      pt: `Enviar ${request} a ${destination.host}?`,
    },
  }
  return (await live.borrower.ask?.(question, gone.signal).catch(() => false)) ?? false
}
