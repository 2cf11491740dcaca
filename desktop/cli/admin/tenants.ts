import type * as z from 'zod'
import {
  type Tenant,
  type TenantAction,
  type TenantDetail,
  TenantParams,
  TenantQuery,
  type View,
} from '../../../shared-schema/tenants.ts'
import { CofreError, describeIssues } from '../../core/base/errors.ts'
import type { Cofre } from '../../core/cofre.ts'
import { type AdminClient, adminClient } from '../../core/platform/admin-client.ts'
import { plain } from '../../core/platform/http.ts'
import { askYesNo } from '../ask.ts'
import { misuse } from '../context.ts'
import { showProgress } from '../progress.ts'
import { columns, print } from './output.ts'

export interface AdminOptions {
  json?: boolean
  yes?: boolean
  mine?: boolean
}

/** Checked here, so that a mistake does not wait for the local platform to start. */
function checked<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const result = schema.safeParse(input)
  if (!result.success) throw misuse(describeIssues(result.error))
  return result.data
}

/** Calls the worker as an admin or, with `--mine`, as an owner. */
async function request<Reply>(
  cofre: Cofre,
  { mine }: AdminOptions,
  send: (admin: AdminClient, view: View) => Promise<Reply>,
): Promise<Reply> {
  try {
    return await send(adminClient(cofre.platform), mine ? 'mine' : 'all')
  } catch (error) {
    if (mine || !(error instanceof CofreError) || error.code !== 'admin-only') throw error
    throw new Error(`${error.message} To list, show, delete or restore your own tenants, add --mine.`, {
      cause: error,
    })
  }
}

export async function list(cofre: Cofre, options: AdminOptions): Promise<void> {
  const query = checked(TenantQuery, options)
  if (options.mine && (query.search || query.state))
    throw misuse('--mine goes with neither --search nor --state.')
  showProgress(cofre)
  const page = await request(cofre, options, (admin, view) => admin.list(view, query))
  const row = (tenant: Tenant) => [
    tenant.tenantId ?? '-',
    stateOf(tenant),
    age(tenant),
    tenant.ownerEmail,
    tenant.projectName,
  ]
  print(page, options.json, ({ items }) =>
    items.length
      ? columns([['TENANT', 'STATE', 'AGE', 'OWNER', 'PROJECT'], ...items.map(row)])
      : 'No tenants.',
  )
  if (page.next && !options.json) console.error(`There are more: add --cursor ${plain(page.next)}`)
}

export async function show(cofre: Cofre, id: string, options: AdminOptions): Promise<void> {
  checked(TenantParams, { id })
  showProgress(cofre)
  print(await request(cofre, options, (admin, view) => admin.show(view, id)), options.json, describe)
}

export async function act(
  cofre: Cofre,
  id: string,
  action: TenantAction,
  options: AdminOptions,
): Promise<void> {
  checked(TenantParams, { id })
  const asking = action === 'delete' && !options.yes
  if (asking && !process.stdin.isTTY)
    throw misuse('Nothing was deleted: add --yes to delete without being asked.')
  showProgress(cofre)
  if (asking) {
    console.error(describe(await request(cofre, options, (admin, view) => admin.show(view, id))))
    if (!(await askYesNo('Block its sign-in now, and purge it with its users in seven days?')))
      throw new CofreError({ en: 'Nothing was deleted.', pt: 'Nada foi excluído.' })
  }
  const tenant = await request(cofre, options, (admin, view) => admin.act(view, id, action))
  print(tenant, options.json, ({ state, purgeAt }) => {
    const undo = `cofre admin tenants restore ${id}${options.mine ? ' --mine' : ''}`
    return `${id} is ${state}.${purgeAt ? ` Until ${purgeAt}, this undoes it: ${undo}` : ''}`
  })
}

const stateOf = ({ state, synced }: Tenant) => (synced ? state : `${state} (unconfirmed)`)

function age({ createdAt }: Tenant): string {
  const minutes = Math.max(0, Math.floor((Date.now() - Date.parse(createdAt)) / 60_000))
  if (minutes < 60) return `${minutes}m`
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)}h` : `${Math.floor(minutes / (24 * 60))}d`
}

function describe(tenant: TenantDetail): string {
  const methods = Object.entries(tenant.signIn ?? {}).flatMap(([method, on]) => (on ? [method] : []))
  return columns([
    ['Tenant', tenant.tenantId ?? '-'],
    ['State', stateOf(tenant)],
    ...(tenant.purgeAt ? [['Purge', tenant.purgeAt]] : []),
    ['Project', tenant.projectName],
    ['Project id', tenant.projectId],
    ['Owner', `${tenant.ownerEmail} (${tenant.ownerUid})`],
    ['Created', `${tenant.createdAt} (${age(tenant)} ago)`],
    ['Sign-in', tenant.signIn ? methods.join(', ') || 'none' : 'unknown'],
  ])
}
