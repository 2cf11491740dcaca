import type { ModelEndpoint } from '../../../shared-schema/settings.ts'
import { anthropic } from './anthropic.ts'
import type { Wire } from './model.ts'
import { openai } from './openai.ts'

export const WIRES: Record<ModelEndpoint['provider'], Wire> = { anthropic, 'openai-compatible': openai }
