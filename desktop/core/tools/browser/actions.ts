// What the browser tools share.
import type { Localized } from '../../../../shared-schema/text.ts'
import type { Effect } from '../../permissions/effects.ts'
import { describeAction, type ElementAction, refusePaste } from '../../workbench/browser/actions.ts'
import { scrubbedResult } from '../scrubbed-result.ts'
import type { RunContext, ToolContext, ToolResult } from '../tool.ts'

export const browserOf = ({ workbench, session }: ToolContext<'workbench'>) => workbench.browser(session.id)

/** Every action in the browser prompts, whatever the toggles say. */
export const browserAction = (summary: Localized, url?: string): Effect => ({
  kind: 'action',
  verdict: 'forced',
  summary,
  reason: {
    en: 'A browser action can send data or change things outside the project, so it always needs your approval.',
    pt: 'Uma ação no navegador pode enviar dados ou alterar algo fora do projeto, por isso sempre precisa da sua aprovação.',
  },
  detail: url,
})

/** One effect for each action, so that the prompt shows them all. */
export async function elementEffects(
  context: ToolContext<'workbench'>,
  actions: ElementAction[],
): Promise<Effect[]> {
  const browser = await browserOf(context)
  return actions.map((action) => {
    if (action.action === 'press') refusePaste(action.key)
    // One unknown element would end a list midway, so the list is turned down before anyone is asked.
    const element = actions.length > 1 ? browser.requireElement(action.ref) : browser.element(action.ref)
    return browserAction(describeAction(action, element ?? `${action.ref} (?)`), browser.shownUrl)
  })
}

export async function runActions(
  context: RunContext<'workbench'>,
  actions: ElementAction[],
): Promise<ToolResult> {
  const { text, finished } = await (await browserOf(context)).act(actions, context.signal)
  return scrubbedResult(context, text, !finished)
}
