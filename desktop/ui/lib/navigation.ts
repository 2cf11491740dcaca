import { createSignal } from 'solid-js'

export type Panel = 'credentials' | 'dev-server'
export type AdminTab = 'tenants' | 'domains' | 'audit' | 'readiness'
export type SettingsTab = 'model' | 'sandbox' | 'mcp' | 'platform' | 'general'

/** Where the user is. It is kept for the life of the tab, so that a reload comes back to it. */
interface Place {
  projectId?: string | undefined
  /** None means a new session. */
  sessionId?: string | undefined
  tenants?: boolean
  adminTab?: AdminTab | undefined
  /** The tenant whose page is open. */
  tenantId?: string | undefined
  panel?: Panel | undefined
  settings?: SettingsTab | undefined
}

const PLACE_KEY = 'cofre.place.v1'
const [place, setPlace] = createSignal<Place>(JSON.parse(sessionStorage.getItem(PLACE_KEY) ?? '{}') as Place)
export { place }

function go(change: Place) {
  setPlace((current) => {
    const next = { ...current, ...change }
    sessionStorage.setItem(PLACE_KEY, JSON.stringify(next))
    return next
  })
}

export const selectProject = (projectId: string | undefined) =>
  go({ projectId, sessionId: undefined, tenants: false })
export const selectSession = (sessionId: string | undefined) => go({ sessionId, tenants: false })
export const openSession = (projectId: string, sessionId: string | undefined) =>
  go({ projectId, sessionId, tenants: false })
export const newSession = () => selectSession(undefined)
export const openTenants = () =>
  go({ tenants: true, adminTab: undefined, tenantId: undefined, settings: undefined })
export const selectAdminTab = (adminTab: AdminTab) => go({ adminTab })
export const selectTenant = (tenantId: string | undefined) => go({ tenantId })
export const openPanel = (panel: Panel) => go({ panel, tenants: false, settings: undefined })
export const closePanel = () => go({ panel: undefined })
export const openSettings = (settings: SettingsTab = 'model') => go({ settings })
export const closeSettings = () => go({ settings: undefined })
