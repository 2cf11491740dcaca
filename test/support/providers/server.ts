import { chooseModel } from '../../../desktop/core/models/saved.ts'
import { PROVIDERS } from '../../../shared-schema/providers.ts'
import { canary } from '../canary.ts'
import { startServer } from '../platform.ts'
import { openSession } from '../session.ts'
import { chatCompletions } from './chat-completions.ts'
import { gemini } from './gemini.ts'
import { messages } from './messages.ts'
import { responses } from './responses.ts'
import { checkImages, checkSchemas, demand } from './rules.ts'

/** A model of each provider. All but the last are in the catalogue. */
export const MODELS = {
  anthropic: 'claude-sonnet-5-6',
  openai: 'gpt-6.2-sol',
  google: 'gemini-3.8-flash',
  openrouter: 'google/gemini-3.8-flash',
  deepseek: 'deepseek-flash',
  mistral: 'mistral-large-latest',
  groq: 'openai/gpt-oss-120b',
  xai: 'grok-4.7',
  azure: 'gpt-6.2-sol',
  'openai-compatible': 'scripted',
}

/** A provider for each way of writing and reading a request. */
export const ONE_OF_EACH_FORMAT = [
  'anthropic',
  'openai',
  'google',
  'deepseek',
  'mistral',
  'openai-compatible',
]

export const NO_MODEL = { COFRE_MODEL_URL: '', COFRE_MODEL: '', COFRE_MODEL_KEY: '' }

/**
 * A scripted provider on loopback that turns down what the real one does; each rule names its source. Steps
 * are those of `startModel`, and may also have a `thought`, an `ending` (refused, filtered or cut) and
 * `staysOpen`. Several providers may share one list of steps.
 */
export async function startProvider(provider, steps = [], options = {}) {
  const key = canary(`key for ${provider}`)
  const accepted = []
  const rejected = []
  const server = await startServer(async ({ url, headers, body: json }, response) => {
    const format = [messages, responses, gemini, chatCompletions].find(({ path }) => path.test(url))
    try {
      demand(format, `No such path: ${url}`, 404)
      demand(format.keyIn(headers, provider) === key, 'Incorrect API key', 401)
      const body = JSON.parse(json)
      format.check(body, { provider, headers, ...options })
      checkImages(body, options)
      checkSchemas(body)
      accepted.push({ format, body })
      const next = steps.shift() ?? 'Done.'
      const given = typeof next === 'function' ? await next(body, response) : next
      if (given === undefined) return
      const step = typeof given === 'string' ? { text: given } : given
      demand(!step.status, step.message, step.status)
      const calls = step.calls ?? (step.tool ? [step] : [])
      response.writeHead(200, { 'content-type': 'text/event-stream' })
      for (const event of format.reply(body, { ...step, calls }, accepted.length, provider)) {
        const data = typeof event === 'string' ? event : JSON.stringify(event)
        response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${data}\n\n`)
      }
      if (!step.staysOpen) response.end()
    } catch ({ status = 418, message }) {
      rejected.push(message)
      response.writeHead(status, { 'content-type': 'application/json' })
      response.end(JSON.stringify({ error: { message } }))
    }
  })
  const choice = {
    provider,
    baseUrl: server.url + (PROVIDERS[provider].path || '/v1'),
    model: MODELS[provider],
  }
  return {
    ...server,
    key,
    choice,
    env: {
      COFRE_PROVIDER: provider,
      COFRE_MODEL_URL: choice.baseUrl,
      COFRE_MODEL: choice.model,
      COFRE_MODEL_KEY: key,
    },
    /** Why each request that was turned down was. */
    rejected,
    bodies: () => accepted.map(({ body }) => body),
    received: () => server.requests.map(({ body }) => body).join('\n'),
    /** The tool results in the latest request. */
    results: () => accepted.at(-1).format.results(accepted.at(-1).body),
    /** How many of its own signatures each request gave back. */
    signatures: () => accepted.map(({ format, body }) => format.signatures(body).length),
    /** Makes it the model in use, as Settings does. */
    choose: (host, changes) => chooseModel(host, { ...choice, ...changes }, key),
  }
}

/** A session in this process, with that provider chosen in Settings. */
export async function providerSession(provider, steps, { choice, env, server: options, ...rest } = {}) {
  const server = await startProvider(provider, [...steps], options)
  const opened = await openSession([], { ...rest, env: { ...NO_MODEL, ...env } })
  await server.choose(opened.cofre.host, choice)
  return { ...opened, server, errors: () => opened.of('error').map(({ message }) => message.en) }
}
