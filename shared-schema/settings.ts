import * as z from 'zod'
import { Effort, Provider } from './providers.ts'

const HttpUrl = z.url({ protocol: /^https?$/ })

export const ModelEndpoint = z.object({
  provider: Provider,
  /** Ends in the API's version, such as `/v1`. */
  baseUrl: HttpUrl,
  /** For an Anthropic key that belongs to no one workspace. */
  workspace: z
    .string()
    .regex(/^[\w-]{1,100}$/)
    .optional(),
})
export type ModelEndpoint = z.infer<typeof ModelEndpoint>

export const ModelChoice = ModelEndpoint.extend({
  model: z.string().trim().min(1).max(200),
  contextWindow: z.number().int().min(4000).optional(),
  effort: Effort.optional(),
})
export type ModelChoice = z.infer<typeof ModelChoice>

/** The settings that the UI changes directly. */
export const Preferences = z.object({
  theme: z.enum(['system', 'light', 'dark']),
  language: z.enum(['system', 'en', 'pt']),
  /** Whether approved commands can reach the network. */
  network: z.boolean(),
  /** The browser for `/te2e`; empty means the first one found. */
  browserPath: z.string(),
})

/** `settings.json` in the data folder. Keys are in the key store, never here. */
export const Settings = Preferences.extend({
  version: z.literal(1),
  model: ModelChoice.optional(),
  /** The other providers that are set up, each with the model last used there. */
  otherModels: z.array(ModelChoice).optional(),
  platformUrl: HttpUrl.optional(),
  /** Project folders, the latest first. */
  projects: z.array(z.string()),
})
export type Settings = z.infer<typeof Settings>

export const DEFAULT_SETTINGS: Settings = {
  version: 1,
  theme: 'system',
  language: 'system',
  network: true,
  browserPath: '',
  projects: [],
}
