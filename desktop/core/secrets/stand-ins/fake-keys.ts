import { createPrivateKey, generateKeyPairSync, type KeyObject } from 'node:crypto'
import { join } from 'node:path'
import * as z from 'zod'
import { JsonStore } from '../../base/json-store.ts'
import type { FakeKey } from './fake-value.ts'

/** Throwaway keys by type. They protect nothing, and are stored only so that stand-ins stay the same. */
const StoredKeys = z.object({ version: z.literal(1), keys: z.record(z.string(), z.string()) })

export const fakeKeyStore = (home: string) =>
  new JsonStore(join(home, 'stand-in-keys.json'), StoredKeys, { version: 1, keys: {} })

function typeOf(pem: string): string {
  try {
    const key = createPrivateKey(pem.replaceAll('\\n', '\n'))
    return key.asymmetricKeyDetails?.namedCurve ?? (key.asymmetricKeyType === 'ed25519' ? 'ed25519' : 'rsa')
  } catch {
    return 'rsa'
  }
}

function generate(type: string): KeyObject {
  if (type === 'rsa') return generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey
  if (type === 'ed25519') return generateKeyPairSync('ed25519').privateKey
  return generateKeyPairSync('ec', { namedCurve: type }).privateKey
}

export const fakeKeys =
  (store: ReturnType<typeof fakeKeyStore>): FakeKey =>
  (pem) => {
    const type = typeOf(pem)
    const stored = store.read().keys[type]
    if (stored) return stored
    const key = generate(type).export({ type: 'pkcs8', format: 'pem' }).toString()
    store.update((file) => ({ ...file, keys: { ...file.keys, [type]: key } }))
    return key
  }
