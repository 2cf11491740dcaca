// What the agent can do to an element, and how a prompt words it.
import type { Locator } from 'playwright-core'
import * as z from 'zod'
import type { Localized } from '../../../../shared-schema/text.ts'

const Ref = z.string().max(100).describe('From the last snapshot, such as e5')
export const Key = z.string().min(1).max(50)

export const Click = z.object({ ref: Ref })
export const Type = z.object({ ref: Ref, text: z.string().max(10_000), submit: z.boolean().optional() })
export const Select = z.object({ ref: Ref, option: z.string().max(1000) })

export const ElementAction = z.discriminatedUnion('action', [
  Click.extend({ action: z.literal('click') }),
  Type.extend({ action: z.literal('type') }),
  Select.extend({ action: z.literal('select') }),
  z.object({ action: z.literal('press'), ref: Ref, key: Key }),
])
export type ElementAction = z.infer<typeof ElementAction>

const PASTE = /(?:Control|Meta).*\+(?:Key)?V\b|Shift.*\+(?:Insert|Numpad0)|Paste/i

export function refusePaste(key: string): void {
  if (PASTE.test(key))
    throw new Error("Pasting is refused: the user's clipboard may hold a secret. Use browser_type.")
}

export const describeOpen = (url: string): Localized => ({ en: `Open ${url}`, pt: `Abrir ${url}` })

export const describePress = (key: string, element: string | undefined): Localized => ({
  en: `Press ${key} on ${element ?? 'the page'}`,
  pt: `Pressionar ${key} ${element ? `em ${element}` : 'na página'}`,
})

/** `element` is its name in the page's last snapshot, never the model's word for it. */
export function describeAction(action: ElementAction, element: string): Localized {
  switch (action.action) {
    case 'click':
      return { en: `Click ${element}`, pt: `Clicar em ${element}` }
    case 'type': {
      const text = JSON.stringify(action.text)
      return {
        en: `Type ${text} into ${element}${action.submit ? ' and press Enter' : ''}`,
        pt: `Digitar ${text} em ${element}${action.submit ? ' e pressionar Enter' : ''}`,
      }
    }
    case 'select': {
      const option = JSON.stringify(action.option)
      return { en: `Choose ${option} in ${element}`, pt: `Escolher ${option} em ${element}` }
    }
    case 'press':
      return describePress(action.key, element)
  }
}

export async function applyAction(
  action: ElementAction,
  element: Locator,
  signal: AbortSignal,
): Promise<void> {
  switch (action.action) {
    case 'click':
      return element.click({ signal })
    case 'type':
      await element.fill(action.text, { signal })
      return action.submit ? element.press('Enter', { signal }) : undefined
    case 'select':
      return void (await element.selectOption(action.option, { signal }))
    case 'press':
      return element.press(action.key, { signal })
  }
}
