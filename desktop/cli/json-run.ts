// `cofre run --json`: events on standard output, answers on standard input.
import * as z from 'zod'
import { CredentialSubmission } from '../../shared-schema/credentials.ts'
import { ApprovalAnswer, type EventOf } from '../../shared-schema/session.ts'
import { inEnglish } from '../../shared-schema/text.ts'
import { messageOf } from '../core/base/errors.ts'
import { asEscapes } from '../core/base/escapes.ts'
import type { Session } from '../core/sessions/session.ts'

type Prompt = EventOf<'approval' | 'credentials'>

const Addressed = z.looseObject({ id: z.string() })
const Cancel = z.object({ cancel: z.literal(true) })

/** JSON allows these inside a string, but the line readers of Node and Python break at them. */
const LINE_BREAKS = /[\u0085\u2028\u2029]/g

const print = (event: object) =>
  process.stdout.write(`${JSON.stringify(event, inEnglish).replace(LINE_BREAKS, asEscapes)}\n`)

/** Not `readline`, which would break an answer at those characters too. */
function readLines(onLine: (line: string) => void, onEnd: () => void): void {
  let open = ''
  const end = () => {
    onLine(open)
    onEnd()
  }
  process.stdin
    .setEncoding('utf8')
    .on('end', end)
    .on('error', end)
    .on('data', (text: string) => {
      const [first = '', ...rest] = text.split('\n')
      const lines = [open + first, ...rest]
      open = lines.pop() ?? ''
      lines.forEach(onLine)
    })
}

function parseLine(line: string) {
  try {
    return Addressed.parse(JSON.parse(line.trim()))
  } catch {
    // The parser's own message would quote the line, which may hold a value.
    throw new Error('An answer must be one JSON object a line, with the id of its prompt.')
  }
}

async function answer({ prompts }: Session, prompt: Prompt, given: unknown): Promise<void> {
  if (prompt.type === 'approval') {
    const parsed = ApprovalAnswer.safeParse(given)
    if (!parsed.success) throw new Error('The answer to an approval needs "allow": true or false.')
    return prompts.answer(prompt.id, parsed.data)
  }
  if (Cancel.safeParse(given).success) return prompts.cancelCard(prompt.id)
  const parsed = CredentialSubmission.safeParse(given)
  if (!parsed.success)
    throw new Error('The answer to a card needs "values", each a string, or "cancel": true.')
  await prompts.submitCard(prompt.id, parsed.data).catch((error: unknown) => {
    prompts.failCard(prompt.id, error)
    throw error
  })
}

export async function converseInJson(session: Session, text: string): Promise<void> {
  const pending = new Map<string, Prompt>()
  let inputEnded = false
  // Answers are handled in turn, so the end of input cannot overtake a card that is being saved.
  let handled = Promise.resolve()
  const handle = (work: () => Promise<void>) => {
    handled = handled.then(work).catch((error: unknown) => {
      print({ type: 'error', message: session.scrub(messageOf(error)) })
    })
  }
  const declineAll = async () => {
    for (const prompt of pending.values()) await answer(session, prompt, { allow: false, cancel: true })
  }

  session.transcript.appended.on((event) => {
    print(event.type === 'user' ? { ...event, sessionId: session.id } : event)
    if (event.type === 'answered') pending.delete(event.id)
    if (event.type !== 'approval' && event.type !== 'credentials') return
    pending.set(event.id, event)
    if (inputEnded) handle(declineAll)
  })

  try {
    await session.send(text)
  } catch (error) {
    print({ type: 'error', message: messageOf(error) })
    throw error
  }
  readLines(
    (line) =>
      handle(async () => {
        if (!line.trim()) return
        const given = parseLine(line)
        const prompt = pending.get(given.id)
        if (!prompt) throw new Error('No prompt with that id is waiting for an answer.')
        await answer(session, prompt, given)
      }),
    () => {
      inputEnded = true
      handle(declineAll)
    },
  )
  await session.idle()
}
