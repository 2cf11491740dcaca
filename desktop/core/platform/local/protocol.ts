import { join } from 'node:path'
import * as z from 'zod'
import { Localized } from '../../../../shared-schema/text.ts'

/** Where a data folder keeps its local platform. */
export const localFolder = (home: string): string => join(home, 'local-platform')

export const SOCKET = 'socket'
export const LOG = 'log.txt'

/** The one line that the supervisor sends to each process that connects. */
export const Outcome = z.union([z.object({ url: z.url() }), z.object({ error: Localized })])
export type Outcome = z.infer<typeof Outcome>

/** Set only while the project's tenant is on a local platform. */
export const EMULATOR_NAME = 'VITE_FIREBASE_AUTH_EMULATOR_URL'

export const LOCAL_PROJECT = 'demo-cofre'
export const LOCAL_TENANT = 'cofre-platform'

/** The local platform's admin. The password is no secret: the emulator obeys anyone on this computer. */
export const LOCAL_ADMIN = { uid: 'local-admin', email: 'admin@cofre.localhost', password: 'local-admin' }
