import { once } from 'node:events'
import { createServer, type IncomingMessage, type RequestListener } from 'node:http'
import { createRequire, Module } from 'node:module'
import { join } from 'node:path'
import { isLoopbackUrl } from '../../base/address.ts'
import { persist, type ProjectState } from './emulator-state.ts'
import { LOCAL_ADMIN, LOCAL_PROJECT, LOCAL_TENANT } from './protocol.ts'

interface ServerModule {
  createApp(project: string, mode: undefined, states: Map<string, ProjectState>): Promise<RequestListener>
}

/**
 * Serves Google's Auth emulator. Only its server is started, not the Firebase command line around it,
 * which is the part that checks for updates, looks for credentials and sends analytics.
 */
export async function startEmulator(firebaseTools: string, folder: string, port: number): Promise<void> {
  const load = createRequire(join(firebaseTools, 'lib/emulator/auth/index.js'))
  // The server never calls this module, which would load every other emulator.
  const unused = new Module(load.resolve('../downloadableEmulators.js'))
  load.cache[unused.id] = Object.assign(unused, { loaded: true })
  const { createApp } = load('./server.js') as ServerModule
  const { AgentProjectState } = load('./state.js') as { AgentProjectState: new (id: string) => ProjectState }

  const state = new AgentProjectState(LOCAL_PROJECT)
  // Blocking functions are the emulator's one way to call out.
  state.getBlockingFunctionUri = () => undefined
  const save = persist(state, folder)
  addAdmin(state)
  const app = await createApp(LOCAL_PROJECT, undefined, new Map([[LOCAL_PROJECT, state]]))

  const server = createServer((request, response) => {
    if (isAdminCallFromTheWeb(request)) return void response.writeHead(403).end()
    // Saving comes before the reply, so whatever a caller was told survives a crash.
    response.end = new Proxy(response.end, {
      apply(end, self, args) {
        save()
        return Reflect.apply(end, self, args)
      },
    })
    app(request, response)
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
}

function addAdmin(state: ProjectState): void {
  const { uid, email, password } = LOCAL_ADMIN
  state.getTenantProject(LOCAL_TENANT).overwriteUserWithLocalId(uid, {
    localId: uid,
    email,
    emailVerified: true,
    salt: uid,
    passwordHash: `fakeHash:salt=${uid}:password=${password}`,
  })
}

/** The emulator allows every origin, so any web site could otherwise list its accounts and their passwords. */
function isAdminCallFromTheWeb({ headers, url = '' }: IncomingMessage): boolean {
  const foreign =
    !isLoopbackUrl(`http://${headers.host}`) || (!!headers.origin && !isLoopbackUrl(headers.origin))
  const forAdmins = !!headers.authorization || /\/emulator\/v\d/i.test(url)
  return foreign && forAdmins
}
