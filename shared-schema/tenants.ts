// Tenant management on the wire. Parsing drops every field not named here.
import * as z from 'zod'
import { TenantId } from './platform.ts'

const Time = z.iso.datetime()

/** `.` and `..` would change the meaning of a URL's path. */
export const Uid = z
  .string()
  .min(1)
  .max(128)
  .refine((uid) => uid !== '.' && uid !== '..', 'not a uid')

export const TenantParams = z.object({ id: TenantId })
export const UserParams = z.object({ id: TenantId, uid: Uid })
/** `uid` may also be the e-mail address of a platform account. */
export const QuotaParams = z.object({ uid: Uid })

export const TenantState = z.enum(['pending', 'active', 'disabled', 'deleted', 'purged'])
export type TenantState = z.infer<typeof TenantState>

export const TenantAction = z.enum(['disable', 'enable', 'delete', 'restore'])
export type TenantAction = z.infer<typeof TenantAction>

/** Whose tenants: the caller's own, as their owner, or everyone's, as an admin. */
export const View = z.enum(['mine', 'all'])
export type View = z.infer<typeof View>

export const Tenant = z.object({
  /** Null while it is pending: Google chooses the id. */
  tenantId: TenantId.nullable(),
  ownerUid: z.string(),
  ownerEmail: z.string(),
  projectId: z.string(),
  projectName: z.string(),
  state: TenantState,
  /** Whether Google has confirmed the state. */
  synced: z.boolean(),
  createdAt: Time,
  /** When a deleted tenant goes for good. */
  purgeAt: Time.nullable(),
})
export type Tenant = z.infer<typeof Tenant>

export const SignInMethods = z.object({
  password: z.boolean(),
  emailLink: z.boolean(),
  anonymous: z.boolean(),
})
export type SignInMethods = z.infer<typeof SignInMethods>

export const SignInChange = z
  .strictObject(SignInMethods.partial().shape)
  .refine((change) => Object.keys(change).length > 0, 'name at least one method')
export type SignInChange = z.infer<typeof SignInChange>

/** `signIn` and `blocked` are null when the tenant is purged, or Google did not answer. */
export const TenantDetail = Tenant.extend({
  signIn: SignInMethods.nullable(),
  /** Whether Google blocks sign-in. Its console can change that without the platform's knowledge. */
  blocked: z.boolean().nullable().default(null),
})
export type TenantDetail = z.infer<typeof TenantDetail>

export const TenantUser = z.object({
  uid: z.string(),
  email: z.string().nullable(),
  emailVerified: z.boolean(),
  disabled: z.boolean(),
  createdAt: Time.nullable(),
  lastSignInAt: Time.nullable(),
})
export type TenantUser = z.infer<typeof TenantUser>

export const AccountQuery = z.object({ user: z.string().trim().min(1).max(320) })

export const UserChange = z.strictObject({ disabled: z.boolean() })

/** Null returns the user to the platform's default. */
export const QuotaChange = z.strictObject({ limit: z.int().min(0).max(1_000_000).nullable() })

/** `unknown`: Google was asked, and its answer never came. */
export const AuditOutcome = z.enum(['done', 'failed', 'unknown'])

/** An older worker does not send these. */
const Name = z.string().nullable().default(null)

export const AuditEntry = z.object({
  id: z.int(),
  at: Time,
  /** A uid, or `system` for the scheduled job. */
  actor: z.string(),
  actorEmail: z.string().nullable(),
  action: z.string(),
  tenantId: z.string().nullable(),
  projectName: Name,
  ownerEmail: Name,
  /** The address of the user whose account or quota was changed. */
  userEmail: Name,
  detail: z.string().nullable(),
  outcome: AuditOutcome,
  requestId: z.string(),
})
export type AuditEntry = z.infer<typeof AuditEntry>

const limit = z.coerce.number<string | number>().int().min(1).max(200).default(50)

export const PageQuery = z.object({
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, 'not a cursor')
    .optional(),
  limit,
})
export type PageQuery = z.infer<typeof PageQuery>

export const TenantQuery = PageQuery.extend({
  search: z.string().max(200).optional(),
  state: TenantState.optional(),
})
export type TenantQuery = z.infer<typeof TenantQuery>

export const OwnTenantQuery = PageQuery.extend({ projectId: z.guid().optional() })
export type OwnTenantQuery = z.infer<typeof OwnTenantQuery>

const search = z.string().trim().max(320).optional()

export const AuditQuery = PageQuery.extend({
  tenantId: TenantId.optional(),
  search,
  action: z.string().max(64).optional(),
  outcome: AuditOutcome.optional(),
})
export type AuditQuery = z.infer<typeof AuditQuery>

/** Its cursor holds Google's page token. `search` is any part of an address or a uid. */
export const UserQuery = z.object({ cursor: z.string().min(1).max(1024).optional(), limit, search })
export type UserQuery = z.infer<typeof UserQuery>

export interface Page<Item> {
  items: Item[]
  /** The `cursor` of the following page; null on the last. */
  next: string | null
}

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ items: z.array(item), next: z.string().nullable() })

export const TenantPage = pageOf(Tenant)
export const UserPage = pageOf(TenantUser)
export const AuditPage = pageOf(AuditEntry)
