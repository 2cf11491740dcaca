// `cofre run` for a person: the reply on standard output, everything else on standard error.
import { setImmediate, setTimeout } from 'node:timers/promises'
import { styleText } from 'node:util'
import type { EventOf, SessionEvent } from '../../shared-schema/session.ts'
import type { Preview } from '../../shared-schema/tool-view.ts'
import { messageOf } from '../core/base/errors.ts'
import type { Session } from '../core/sessions/session.ts'
import { ask, askYesNo } from './ask.ts'
import { spelled, visible } from './visible.ts'

type Style = Parameters<typeof styleText>[0]

const TYPE_AHEAD_MS = 100

/** A prompt shows every invisible character. A reply keeps those that emoji and some scripts need. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2028\u2029]/gu

const say = (style: Style, text: string) =>
  process.stderr.write(
    `${styleText(style, visible(text).replace(INVISIBLE, spelled), { stream: process.stderr })}\n`,
  )

/** What was typed before a question showed is dropped, so that it cannot answer it. */
async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false
  process.stdin.setRawMode(true).resume()
  await setTimeout(TYPE_AHEAD_MS)
  // However late that timer fired, waiting input is read before this one does.
  await setImmediate()
  return askYesNo(question)
}

function showPreview(preview: Preview): void {
  if (preview.kind === 'command') say('bold', `$ ${preview.command}`)
  if (preview.kind === 'action') say('bold', [preview.summary.en, preview.detail].filter(Boolean).join('\n'))
  if (preview.kind !== 'diff') return
  say('bold', `${preview.diff.path} (${preview.diff.change})`)
  for (const note of preview.diff.notes ?? []) say('dim', note.en)
  for (const line of preview.diff.hunks.flatMap(({ lines, newStart }) => [`@ line ${newStart}`, ...lines])) {
    say(line.startsWith('+') ? 'green' : line.startsWith('-') ? 'red' : 'dim', line)
  }
}

async function approve({ prompts }: Session, event: EventOf<'approval'>): Promise<void> {
  showPreview(event.preview)
  if (event.verdict === 'forced') say('yellow', event.reason.en)
  if (!process.stdin.isTTY)
    say('yellow', 'Declined, since there is no terminal to ask on. See --approve-all and --json.')
  const question = event.asksAuthor ? 'Did the command make it?' : event.offersKeep ? 'Keep them?' : 'Allow?'
  const allow = await confirm(question)
  prompts.answer(event.id, { allow, madeByCommand: allow, keep: allow })
}

async function fillCard({ prompts }: Session, event: EventOf<'credentials'>): Promise<void> {
  say(
    'bold',
    `${event.serviceName} credentials. They go to ${event.file ?? '.env'}; the model will not see them.`,
  )
  while (await confirm('Enter them now?')) {
    const values: Record<string, string> = {}
    for (const { id, required, label, helperText } of event.fields) {
      say('dim', helperText ? `${label}: ${helperText}` : label)
      const hint = event.alreadySet.includes(id) ? ' (set; Enter keeps it)' : required ? '' : ' (optional)'
      values[id] = await ask(`${id}${hint}: `, { hidden: true })
    }
    try {
      const { warnings } = await prompts.submitCard(event.id, { values })
      return warnings.forEach(({ en }) => say('yellow', en))
    } catch (error) {
      say('red', messageOf(error))
    }
  }
  say('yellow', 'Cancelled. Set a value with: cofre env set NAME')
  prompts.cancelCard(event.id)
}

function show(event: SessionEvent): void {
  switch (event.type) {
    case 'text':
      return void process.stdout.write(visible(event.text))
    case 'tool_call':
      return void say('dim', `→ ${event.tool} ${JSON.stringify(event.args).slice(0, 160)}`)
    case 'tool_result':
      return void (event.status === 'ok' || say('yellow', `  ${event.status}: ${event.text.slice(0, 400)}`))
    case 'tool_output':
      return void say('dim', event.text.trimEnd())
    case 'user':
      return void (
        event.removed.length &&
        say(
          'yellow',
          `Removed from your message: ${event.removed.join(', ')}. Save a key with: cofre env set NAME`,
        )
      )
    case 'retry':
      return void say('yellow', `${event.reason.en} Trying again.`)
    case 'notice':
      return void say('yellow', event.message.en)
    case 'error':
      return void say('red', `cofre: ${event.message.en}`)
    case 'done':
      return void say('dim', `Session ${event.sessionId}`)
  }
}

export async function converseInTerminal(session: Session, text: string): Promise<void> {
  let midLine = false
  session.transcript.appended.on((event) => {
    if (midLine && event.type !== 'text' && event.type !== 'evidence') process.stdout.write('\n')
    if (event.type !== 'evidence') midLine = event.type === 'text' && !event.text.endsWith('\n')
    show(event)
    if (event.type !== 'approval' && event.type !== 'credentials') return
    // Ctrl+C or the end of input at a prompt stops the run.
    Promise.resolve()
      .then(() => (event.type === 'approval' ? approve(session, event) : fillCard(session, event)))
      .catch(() => session.stop())
  })
  await session.send(text)
  await session.idle()
}
