import { isDeepStrictEqual } from 'node:util'
import type { McpServer } from '../../../shared-schema/mcp.ts'
import type { Host, Place } from '../base/host.ts'
import { grantStore } from '../permissions/permissions.ts'
import { Credentials } from './credentials.ts'
import { grantPrefix } from './names.ts'
import { serverStore } from './servers.ts'

/** Two stored addresses can be equal, and yet differ in the key that was taken out of their path. */
async function pathKeysDiffer(host: Host, server: McpServer, places: [Place, Place]): Promise<boolean> {
  if (!('url' in server)) return false
  const [a, b] = await Promise.all(
    places.map((place) => new Credentials({ host, place }, server).get('path key')),
  )
  return Boolean(a && b && a !== b)
}

/**
 * Stores a moved project's sign-ins under its new id. Where the new folder has another server of the same name, that
 * one inherits neither the sign-in nor the grants.
 */
export async function handOverServers(host: Host, from: Place, to: Place): Promise<void> {
  const newer = serverStore(to.dataDir).read().servers
  for (const server of serverStore(from.dataDir).read().servers) {
    const namesake = newer.find(({ name }) => name === server.name)
    const isReplaced =
      namesake && (!isDeepStrictEqual(namesake, server) || (await pathKeysDiffer(host, server, [from, to])))
    if (isReplaced) {
      grantStore(from.dataDir).update(({ version, grants }) => ({
        version,
        grants: grants.filter((grant) => !grant.startsWith(grantPrefix(server.name))),
      }))
    }
    if (!('url' in server)) continue
    const credentials = new Credentials({ host, place: from }, server)
    if (!isReplaced) await credentials.copyTo(new Credentials({ host, place: to }, server))
    await credentials.forget()
  }
}
