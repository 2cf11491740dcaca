import * as z from 'zod'
import type { Effect } from '../permissions/effects.ts'
import { defineTool } from './tool.ts'

const LOCAL_NOTE =
  'This tenant is on the local platform, an emulator that runs while Cofre does and sends no e-mail. ' +
  'Tell the user to connect a deployed platform in Settings, and set up again, before going to production.'

export const provisionAuthTool = defineTool({
  name: 'provision_auth',
  description:
    'Sets up Firebase sign-in for this project: creates or finds its Google Identity Platform tenant, ' +
    'writes the public config to .env, and tells you how to use it. Safe to call again. ' +
    'Never ask the user for Firebase config or a service account.',
  schema: z.object({ provider: z.literal('gip') }),
  uses: ['host', 'place', 'secrets', 'platform'],
  effects: (_args, { platform }) => [
    {
      kind: 'action',
      verdict: 'ask',
      summary: { en: 'Set up Firebase auth', pt: 'Configurar a autenticação do Firebase' },
      reason: {
        en: `Gets this project a tenant on ${platform.deployedUrl ?? 'the local platform'}, and writes its public values to .env.`,
        pt: `Obtém um tenant para este projeto ${platform.deployedUrl ? `em ${platform.deployedUrl}` : 'na plataforma local'} e grava os valores públicos no .env.`,
      },
    },
  ],
  async run(_args, context) {
    const { host, place, signal } = context
    const { provisionAuth } = await import('../platform/provision.ts')
    const { guidance } = await import('../platform/guidance.ts')
    const stopListening = host.events.on((event) => {
      if (event.type === 'progress' && event.topic === 'platform' && event.message) {
        context.progress(event.message)
      }
    })
    const mayReplace = (names: string[]) => context.require(replacing(names)).then(() => true)
    const result = await provisionAuth(context, { mayReplace, signal }).finally(stopListening)
    if (!result.saved) throw new Error('Nothing was written.')

    const { names, local, warnings } = result
    const paragraphs = [
      names.map((name) => `${name}: written`).join(', '),
      ...warnings.map((warning) => warning.en),
      ...(local ? [LOCAL_NOTE] : []),
      guidance(place.root),
    ]
    const outcomes = names.map((name) => ({ name, status: 'written' as const }))
    return { text: paragraphs.join('\n\n'), view: { kind: 'credentials', outcomes, warnings } }
  },
})

const replacing = (names: string[]): Effect => ({
  kind: 'action',
  verdict: 'forced',
  summary: { en: 'Replace Firebase values in .env', pt: 'Substituir valores do Firebase no .env' },
  reason: {
    en: 'These names are already set to something else, and .env has no undo.',
    pt: 'Estes nomes já têm outro valor, e não há como desfazer mudanças no .env.',
  },
  detail: names.join('\n'),
})
