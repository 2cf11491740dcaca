// A Block rule for a package.json script also holds for the script's commands, typed out.
import type { Paths } from '../../files/paths.ts'
import { PACKAGE_SCRIPT } from '../programs/behaviour.ts'
import { packagesAbove } from '../programs/packages.ts'
import { parseScript } from '../shell/script.ts'
import { isKnown, toSource } from '../shell/word.ts'
import type { Invocation, CallContext } from './invocation.ts'
import { fitsExactly } from './match.ts'
import { type Meaning, meaningsOf } from './meaning.ts'
import type { ActiveRule } from './rule.ts'

export interface SeenCall {
  call: Invocation
  context: CallContext
}

/** The readings of each command in the script that a rule names, in the project's own package.json. */
async function commandsOf({ meanings = [] }: ActiveRule, paths: Paths): Promise<Meaning[][]> {
  const named = meanings.find(({ command, within }) => command.program === PACKAGE_SCRIPT && !within.length)
  if (!named || named.command.all.options.length) return []
  const [name = '', ...extra] = named.command.all.words
  const scripts = packagesAbove(paths, paths.folders.root)[0]?.scripts ?? {}
  if (!Object.hasOwn(scripts, name)) return []
  const { steps } = await parseScript([scripts[name], ...extra.map(toSource)].join(' '))
  const commands = steps.flatMap((step) => (step.kind === 'command' ? [step.words] : []))
  if (!commands.flat().every(isKnown)) return []
  return Promise.all(
    commands
      .filter(([program]) => program !== 'echo')
      .map(async (words) =>
        (await meaningsOf(words.map(toSource).join(' '), paths)).map((meaning) => ({
          ...meaning,
          assigns: [...named.assigns, ...meaning.assigns],
        })),
      ),
  )
}

/** Whether a line's calls hold every command of the script that a rule names. */
export async function typesOutScript(rule: ActiveRule, seen: SeenCall[], paths: Paths): Promise<boolean> {
  const commands = await commandsOf(rule, paths)
  const isTyped = (meaning: Meaning) => seen.some(({ call, context }) => fitsExactly(meaning, call, context))
  return commands.length > 0 && commands.every((readings) => readings.some(isTyped))
}
