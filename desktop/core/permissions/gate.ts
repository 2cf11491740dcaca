import type { ApprovalAnswer, EventOf } from '../../../shared-schema/session.ts'
import type { Localized } from '../../../shared-schema/text.ts'
import type { FileDiff, Preview } from '../../../shared-schema/tool-view.ts'
import { type Mode, needsPrompt } from '../../../shared-schema/verdict.ts'
import { CofreError } from '../base/errors.ts'
import { areSingleWords } from '../secrets/mask.ts'
import type { Scrubber } from '../secrets/scrubber.ts'
import { type Effect, previewOf, type Ruling } from './effects.ts'
import type { Permissions } from './permissions.ts'

/** The rules turned a call down. */
export class Refused extends CofreError {
  readonly sealedSource: string | undefined

  constructor(text: Localized, sealedSource?: string) {
    super(text)
    this.sealedSource = sealedSource
  }
}

/** A Block rule turned a call down. `text` is for the user, and `message` for the model. */
class Blocked extends Refused {
  constructor(pattern: string, text: Localized) {
    super(text)
    this.message = `The user has blocked "${pattern}" in Settings → Sandbox, and this call would run it. Do not run it in any other form, or work around the rule. Tell the user what is left undone.`
  }
}

/** The user turned a call down. */
export class Declined extends Error {
  constructor(note: string | undefined) {
    super(
      `The user declined this, so nothing was done. ${note?.trim() ? `Their note: ${note}` : 'Do not try it another way.'}`,
    )
  }
}

/** A text file before and after a tool's write; `before` is null for a new file. */
export interface FileChange {
  path: string
  before: string | null
  after: string
}

/** What the gate knows of a tool call. It calls both again after a prompt, to see that nothing has changed. */
export interface Call {
  effects(): Effect[] | Promise<Effect[]>
  change?(): Promise<FileChange>
}

export interface GateContext {
  permissions: Permissions
  scrubber: Scrubber
  mode(): Mode
  sessionGrants: Set<string>
  ask(
    question: Pick<EventOf<'approval'>, 'verdict' | 'reason' | 'preview' | 'grant'>,
  ): Promise<ApprovalAnswer>
}

export interface Judged {
  effects: Effect[]
  ruling: Ruling
}

export interface Admitted extends Judged {
  change?: FileChange
  diff?: FileDiff
}

export const PLAN_MODE: Localized = {
  en: 'Plan mode is on, so nothing may be changed. Describe the plan; the user turns plan mode off to carry it out.',
  pt: 'O modo de planejamento está ativo, então nada pode ser alterado. Desative-o para executar o plano.',
}

export async function judge(call: Call, context: GateContext): Promise<Judged> {
  const effects = await call.effects()
  return { effects, ruling: await context.permissions.judge(effects) }
}

/** Every tool call passes through here. It returns only if the call may run now, exactly as the user saw it. */
export async function admit(call: Call, judged: Judged, context: GateContext): Promise<Admitted> {
  refuseIfBarred(judged, context.mode())
  const change = await call.change?.().catch(async (error: unknown) => {
    // Why an edit fails tells something of the file, so a guarded one needs consent for that too.
    if (judged.ruling.verdict === 'forced') await consent(judged, previewOf(judged.effects), context)
    throw error
  })
  const diff = change && (await diffOf(change, context))
  const asked = await consent(judged, diff ? { kind: 'diff', diff } : previewOf(judged.effects), context)
  if (!asked) return { ...judged, change, diff }

  // Anything can have changed while the prompt waited: a link's target, a script, the file itself.
  const now = await judge(call, context)
  refuseIfBarred(now, context.mode())
  const approved = ({ effects, ruling }: Judged) => JSON.stringify([effects, ruling.verdict, ruling.scripts])
  if (approved(now) !== approved(judged)) {
    throw new Error(
      'What this call would do changed while it waited for approval, so nothing was done. Look again, then repeat it.',
    )
  }
  if (change && (await call.change?.().catch(() => undefined))?.before !== change.before) {
    throw new Error(
      `${change.path} changed while its diff waited for approval, so nothing was written. Read it again, then redo the change.`,
    )
  }
  return { ...now, change, diff }
}

/** The gate for an effect that came to light while a tool ran. */
export async function admitEffect(effect: Effect, context: GateContext): Promise<void> {
  const judged = { effects: [effect], ruling: await context.permissions.judge([effect]) }
  refuseIfBarred(judged, context.mode())
  await consent(judged, previewOf(judged.effects), context)
}

function refuseIfBarred({ effects, ruling }: Judged, mode: Mode): void {
  if (ruling.blockedBy) throw new Blocked(ruling.blockedBy, ruling.reason)
  if (ruling.verdict === 'deny') throw new Refused(ruling.reason, ruling.sealedSource)
  const onlyReads = effects.every(
    (effect) =>
      effect.kind === 'read' ||
      (effect.kind === 'command' && ruling.verdict === 'auto') ||
      (effect.kind === 'action' && effect.reach === 'reads'),
  )
  if (mode.plan && !onlyReads) throw new Refused(PLAN_MODE)
}

/** Resolves to whether the user had to be asked, and throws if they said no. */
async function consent(
  { effects, ruling }: Judged,
  preview: Preview,
  context: GateContext,
): Promise<boolean> {
  const { verdict, reason } = ruling
  if (verdict === 'deny') throw new Refused(reason)
  if (verdict === 'auto' || !needsPrompt(verdict, context.mode()) || (verdict === 'ask' && ruling.granted))
    return false
  if (preview.kind === 'command') refuseIfObscured(preview.command, context)
  const grant = verdict === 'ask' ? ruling.grant : undefined
  const once = effects.every((effect) => effect.kind === 'action' && effect.askOnce) && grant?.join('\n')
  if (once && context.sessionGrants.has(once)) return false
  const answer = await context.ask({ verdict, reason, preview, grant })
  if (!answer.allow) throw new Declined(answer.note)
  if (once) context.sessionGrants.add(once)
  if (answer.always && grant) context.permissions.grant(grant)
  return true
}

/**
 * A prompt shows a marker in place of each secret, and an earlier command can make any text count as one, so
 * shell code could hide behind a marker. A command is refused unless each marker hides a single word.
 */
function refuseIfObscured(command: string, { scrubber }: GateContext): void {
  if (areSingleWords(command, scrubber.find(command))) return
  throw new Refused({
    en: 'This command holds a secret value, so it cannot be shown exactly as it would run. Read the value from the environment instead.',
    pt: 'Este comando contém um valor secreto, então não pode ser exibido exatamente como seria executado.',
  })
}

async function diffOf({ path, before, after }: FileChange, { scrubber }: GateContext): Promise<FileDiff> {
  const { diffFile } = await import('../files/diff-file.ts')
  return diffFile(path, before, after, (text) => scrubber.scrub(text))
}
