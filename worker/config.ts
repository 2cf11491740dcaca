import { createPrivateKey } from 'node:crypto'
import * as z from 'zod'
import { PublicValue, TenantId } from '../shared-schema/platform.ts'

export type Env = Record<string, unknown>

export const isLoopback = (host: string): boolean => /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/.test(host)

/** A resource that the runtime binds. No variable passes for one: text and JSON cannot hold a method. */
const hasMethod = (value: unknown, method: string): boolean =>
  typeof Reflect.get(Object(value), method) === 'function'

const binding = <Resource>(method: string) =>
  z.custom<Resource>((value) => hasMethod(value, method), 'the binding is missing')

const trimmed = z.string('not set').trim()
const required = trimmed.min(1, 'not set')
const count = z
  .union([z.number(), trimmed.regex(/^\d+$/).transform(Number)], 'not a whole number')
  .pipe(z.int().min(0))

const KeyFile = z.object({ client_email: z.string(), private_key: z.string() })

/** The parsers' own errors quote their input, so none of them is passed on. */
const ServiceAccount = required.transform((text, context) => {
  try {
    const file = KeyFile.parse(JSON.parse(text))
    createPrivateKey(file.private_key)
    return file
  } catch {
    context.addIssue('not the JSON key file of a service account')
    return z.NEVER
  }
})

const Shared = z.object({
  DB: binding<D1Database>('batch'),
  FIREBASE_API_KEY: required.pipe(PublicValue),
  FIREBASE_AUTH_DOMAIN: trimmed.pipe(PublicValue).optional(),
  PLATFORM_TENANT_ID: required.pipe(TenantId),
  ADMIN_UIDS: trimmed
    .refine((text) => !text.includes('@'), 'admins are named by uid, never by e-mail address')
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .default([]),
  AUDIT_RETENTION_DAYS: count.default(365),
  GOOGLE_TIMEOUT_MS: count.pipe(z.number().min(100).max(60_000)).default(15_000),
})

const Deployed = Shared.extend({
  GCP_PROJECT_ID: required.pipe(
    PublicValue.refine((id) => !id.startsWith('demo-'), 'a demo- project exists only in the emulator'),
  ),
  GOOGLE_SERVICE_ACCOUNT: ServiceAccount,
  FIREBASE_AUTH_EMULATOR_HOST: z.never('must not be set: it makes unsigned tokens valid').optional(),
  ADDRESS_LIMITER: binding<RateLimit>('limit'),
  USER_LIMITER: binding<RateLimit>('limit'),
  USER_TENANT_QUOTA: count.default(10),
  TOTAL_TENANT_QUOTA: count.default(10_000),
}).transform((values) => ({ ...values, mode: 'deployed' as const }))

const Local = Shared.extend({
  GCP_PROJECT_ID: PublicValue.startsWith('demo-'),
  GOOGLE_SERVICE_ACCOUNT: z.never('must not be set in local mode').optional(),
  FIREBASE_AUTH_EMULATOR_HOST: required.refine(isLoopback, 'must be on loopback'),
  USER_TENANT_QUOTA: count.default(10_000),
  TOTAL_TENANT_QUOTA: count.default(10_000),
}).transform((values) => ({ ...values, mode: 'local' as const }))

export type Config = z.infer<typeof Deployed> | z.infer<typeof Local>

/** The configuration, or the reasons not to serve. A reason names a variable and never its value. */
export function readConfig(env: Env): Config | string[] {
  const result = (hasMethod(env.LOCAL_PLATFORM, 'fetch') ? Local : Deployed).safeParse(env)
  return result.data ?? result.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`)
}

export const authDomain = (config: Config): string =>
  config.FIREBASE_AUTH_DOMAIN ?? `${config.GCP_PROJECT_ID}.firebaseapp.com`
