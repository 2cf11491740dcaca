import * as z from 'zod'
import type { Localized } from '../../../shared-schema/text.ts'
import type { Effect } from '../permissions/effects.ts'
import type { ToolContext } from './tool.ts'

export const Ref = z.string().max(100).describe('From the last snapshot, such as e5')

export const browserOf = ({ workbench, session }: ToolContext<'workbench'>) => workbench.browser(session.id)

/** Every action in the browser prompts, whatever the toggles say. */
export const browserAction = (summary: Localized, url?: string): Effect => ({
  kind: 'action',
  verdict: 'forced',
  summary,
  reason: {
    en: 'A browser action can send data or change things outside the project, so each one needs your approval.',
    pt: 'Uma ação no navegador pode enviar dados ou alterar algo fora do projeto, por isso cada uma precisa da sua aprovação.',
  },
  detail: url,
})

/** An action on an element. Its name comes from the page's last snapshot, never from the model. */
export async function elementAction(
  context: ToolContext<'workbench'>,
  ref: string,
  summary: (element: Localized) => Localized,
): Promise<Effect[]> {
  const browser = await browserOf(context)
  const name = browser.element(ref)
  const element = {
    en: name ?? `an unknown element (${ref})`,
    pt: name ?? `um elemento desconhecido (${ref})`,
  }
  return [browserAction(summary(element), browser.url)]
}
