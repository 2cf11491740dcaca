import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { declaredPackages } from '../files/manifest.ts'

const BROWSER_NAMES = ['API_KEY', 'AUTH_DOMAIN', 'PROJECT_ID', 'TENANT_ID', 'AUTH_EMULATOR_URL'].map(
  (name) => `VITE_FIREBASE_${name}`,
)

/** What the model needs to turn the provisioned names into working sign-in in this project. */
export function guidance(root: string): string {
  const uses = new Set(declaredPackages(root))
  const typed = uses.has('typescript') || existsSync(join(root, 'tsconfig.json'))
  const next = uses.has('next')
  const extension = typed ? 'ts' : 'js'
  const lib = existsSync(join(root, 'src')) ? 'src/lib' : 'lib'
  const file = (path: string, code: string) => `${path}.${extension}:\n\`\`\`${extension}\n${code}\n\`\`\``
  return [
    'In the browser (`npm install firebase`). Set `auth.tenantId` on every page load: it is not remembered.',
    ...(next ? [NEXT_CONFIG] : uses.has('vite') ? [] : [OTHER_BUNDLER]),
    next
      ? file(`${lib}/firebase`, browserCode('process.env', typed ? ' ?? null' : ''))
      : file('src/firebase', browserCode('import.meta.env', '')),
    'Then call `createUserWithEmailAndPassword`, `signInWithEmailAndPassword`, `onAuthStateChanged` and ' +
      '`signOut` from firebase/auth with this `auth`. Send a server the header ' +
      '`Authorization: Bearer ${await auth.currentUser.getIdToken()}`.',
    PROVIDERS,
    'On a server, if there is one (`npm install firebase-admin`; it needs no service account). The ID tokens ' +
      'of other tenants are valid too, so require `firebase.tenant === GIP_TENANT_ID`. ' +
      (next ? 'Call this from route handlers only.' : 'Start the server with `node --env-file=.env`.'),
    file(next ? `${lib}/current-user` : 'server/current-user', serverCode(typed)),
    'Keep "key", "token" and "secret" out of file names: such files are sealed. Never copy values into code.',
  ].join('\n\n')
}

const PROVIDERS =
  'For Google or GitHub sign-in, call `signInWithPopup(auth, new GoogleAuthProvider())` or `GithubAuthProvider`. ' +
  'The local platform signs in with made-up accounts of both. On a deployed one, tell the user to turn the provider ' +
  'on under Credentials, Firebase auth, where a form takes their OAuth client (until then: `auth/operation-not-allowed`). ' +
  'Never ask for that client or put it in .env: only Google needs it. Pop-ups, redirects and e-mail links work only on ' +
  "authorised domains (otherwise: `auth/unauthorized-domain`). Use localhost, not 127.0.0.1; for their site's domain " +
  'the user asks in the same place, and an admin approves it.'

const NEXT_CONFIG = `Next does not send VITE_ names to the browser by itself. Add this to the object in next.config:
\`\`\`js
env: Object.fromEntries(
  [${BROWSER_NAMES.map((name) => `'${name}'`).join(', ')}]
    .map((name) => [name, process.env[name] ?? '']),
),
\`\`\``

const OTHER_BUNDLER =
  'This code is for Vite, which package.json does not list. If Vite runs in a subfolder, point its `envDir` ' +
  'at the folder of `.env`. With another bundler or none, hand the page the VITE_FIREBASE_ values, which are ' +
  'public, in place of `import.meta.env`.'

const browserCode = (env: string, orNull: string) => `import { initializeApp } from 'firebase/app'
import { connectAuthEmulator, getAuth } from 'firebase/auth'

export const auth = getAuth(
  initializeApp({
    apiKey: ${env}.VITE_FIREBASE_API_KEY,
    authDomain: ${env}.VITE_FIREBASE_AUTH_DOMAIN,
    projectId: ${env}.VITE_FIREBASE_PROJECT_ID,
  }),
)
auth.tenantId = ${env}.VITE_FIREBASE_TENANT_ID${orNull}
const emulator = ${env}.VITE_FIREBASE_AUTH_EMULATOR_URL
if (emulator) connectAuthEmulator(auth, emulator, { disableWarnings: true })`

const serverCode = (typed: boolean) => `import { getApps, initializeApp } from 'firebase-admin/app'
import { getAuth } from 'firebase-admin/auth'

// With the emulator's variable set, unsigned tokens pass: never in production.
const emulator = process.env.VITE_FIREBASE_AUTH_EMULATOR_URL
if (emulator && process.env.NODE_ENV !== 'production') {
  process.env.FIREBASE_AUTH_EMULATOR_HOST = new URL(emulator).host
}
const tenantId = process.env.GIP_TENANT_ID ?? ''
const app = getApps()[0] ?? initializeApp({ projectId: process.env.GCP_PROJECT_ID })
const auth = getAuth(app).tenantManager().authForTenant(tenantId)

/** The user behind an Authorization header, or null: answer 401 then. */
export async function currentUser(authorization${typed ? '?: string | null' : ''}) {
  const user = await auth.verifyIdToken(authorization?.replace(/^Bearer /, '') ?? '').catch(() => null)
  return user?.firebase.tenant === tenantId ? user : null
}`
