import { Problem, ProblemCode, PROBLEMS } from '../../../shared-schema/problems.ts'
import { CofreError, type ErrorKind } from '../base/errors.ts'
import { badReply, plain, type Reply } from './http.ts'

const KINDS: Record<number, ErrorKind> = { 400: 'invalid', 404: 'not-found', 409: 'conflict' }

/** A worker's refusal, as what the user should do next. */
export function refusalOf({ origin, status, data }: Reply): CofreError {
  // A gateway in front of the worker may send some of the standard fields and none of ours.
  const problem = Problem.partial().safeParse(data).data ?? {}
  const detail = plain(problem.detail ?? problem.title ?? '')
  if (!detail) return badReply(origin, { en: `answered HTTP ${status}`, pt: `respondeu HTTP ${status}` })

  // A newer worker may have codes that this Cofre has no words for.
  const code = ProblemCode.safeParse(problem.code).data
  const advice = code
    ? PROBLEMS[code]
    : { en: `The platform refused: ${detail}`, pt: `A plataforma recusou: ${detail}` }
  const request = status >= 500 && problem.requestId
  const add = (requestLabel: string) => {
    const facts = [problem.subject, request && `${requestLabel} ${request}`].filter(Boolean)
    return facts.length ? ` (${plain(facts.join('; '))})` : ''
  }
  return new CofreError(
    { en: advice.en + add('request'), pt: advice.pt + add('solicitação') },
    { kind: KINDS[status], code },
  )
}
