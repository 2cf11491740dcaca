import { HTTPException } from 'hono/http-exception'

const STATUS = {
  400: 'INVALID_ARGUMENT',
  401: 'UNAUTHENTICATED',
  403: 'PERMISSION_DENIED',
  404: 'NOT_FOUND',
  409: 'ALREADY_EXISTS',
  500: 'INTERNAL',
  503: 'UNAVAILABLE',
}

export const errorReply = (code, message) =>
  Response.json({ error: { code, message, status: STATUS[code] } }, { status: code })

export function refuse(code, message) {
  throw new HTTPException(code, { res: errorReply(code, message) })
}

/** Google leaves false booleans out of its replies. */
export const withoutFalse = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== false))

export function tenantOf(google, id) {
  if (!google.multiTenancy) refuse(400, 'INVALID_PROJECT_ID')
  return google.tenants.get(id) ?? refuse(404, 'TENANT_NOT_FOUND')
}
