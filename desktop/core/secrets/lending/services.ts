/** An HTTPS API whose keys say whose they are. */
export interface Service {
  host: string
  shape: RegExp
  /** For a shape that other issuers use too: what the variable's name must say. */
  named?: RegExp
  /** Where the key belongs. */
  headers: string[]
  query?: string[]
  /** Keys that move real money. */
  live?: RegExp
  /** Starts of keys, which the tests try against the whole table. */
  examples: string[]
}

const headers = ['authorization']

export const SERVICES: Service[] = [
  {
    host: 'api.stripe.com',
    shape: /^[sr]k_(?:test|live)_\w+$/,
    headers,
    live: /^[sr]k_live_/,
    examples: ['sk_test_', 'sk_live_', 'rk_test_'],
  },
  {
    host: 'api.anthropic.com',
    shape: /^sk-ant-[\w-]+$/,
    headers: [...headers, 'x-api-key'],
    examples: ['sk-ant-api03-'],
  },
  { host: 'openrouter.ai', shape: /^sk-or-[\w-]+$/, headers, examples: ['sk-or-v1-'] },
  {
    host: 'api.openai.com',
    shape: /^sk-(?:(?:proj|svcacct|admin)-[\w-]+|\w+T3BlbkFJ\w+)$/,
    headers,
    examples: ['sk-proj-', 'sk-svcacct-', 'sk-0T3BlbkFJ'],
  },
  // DeepSeek's keys are `sk-` and hexadecimal digits, and are often kept under OpenAI's name.
  { host: 'api.openai.com', shape: /^sk-(?![\da-f]+$)\w+$/, named: /OPENAI/i, headers, examples: ['sk-'] },
  {
    host: 'api.github.com',
    shape: /^(?:gh[pous]|github_pat)_\w+$/,
    headers,
    examples: ['ghp_', 'ghs_', 'github_pat_'],
  },
  { host: 'api.resend.com', shape: /^re_\w{16,}$/, headers, examples: ['re_'] },
  { host: 'api.sendgrid.com', shape: /^SG\.[\w-]+\.[\w-]+$/, headers, examples: ['SG.id.'] },
  { host: 'slack.com', shape: /^(?:xox[bp]|xapp)-[\w-]+$/, headers, examples: ['xoxb-1-', 'xapp-1-'] },
  { host: 'api.groq.com', shape: /^gsk_\w+$/, headers, examples: ['gsk_'] },
  {
    host: 'generativelanguage.googleapis.com',
    shape: /^AIza[\w-]+$/,
    named: /GEMINI|GENERATIVE/i,
    headers: [...headers, 'x-goog-api-key'],
    query: ['key'],
    examples: ['AIza'],
  },
]

/** Issuers whose keys have the same prefixes as those of Stripe. */
const NOT_STRIPE = /CLERK|PAYSTACK|WORKOS|PAYMONGO|PAGARME/i

export const serviceOf = (name: string, value: string): Service | undefined =>
  NOT_STRIPE.test(name)
    ? undefined
    : SERVICES.find(({ shape, named }) => shape.test(value) && (named?.test(name) ?? true))
