// What stands beside a credential's name in build files and manifests, and is none. A fake there breaks the build.
import type { Setting } from './setting.ts'

const HASH = /^[0-9a-f]{7,128}$/i
const NAMES_HASH = /_(?:FINGERPRINT|CHECKSUM|SHA\d+SUM|COMMIT|REV|REVISION)$/
const NAMES_PUBLIC_KEY = /(?:GPG|PGP|RECV)_KEYS?$/
const PGP_KEY_ID = /^(?:[0-9a-f]{16}|[0-9a-f]{40})$/i
/** What comes before an image's tag, and before the hash that makes Helm restart a pod. */
const BEFORE_HASH = /(?:\b(?:FROM|image:)[ \t]+["']?[\w./-]+:|\bchecksum\/[\w.-]+:[ \t]+["']?)$/
const NAMES_OBJECT = /(?:EXISTING|PULL)_SECRET$/
const OBJECT_NAME = /^[a-z]+(?:-[a-z0-9]{1,10})+$/

/** Whether a value only points to something: a commit, an image, a public key or a Kubernetes object. */
export function isPointer(text: string, { name, start, value }: Setting): boolean {
  if (NAMES_OBJECT.test(name)) return OBJECT_NAME.test(value)
  if (NAMES_PUBLIC_KEY.test(name)) return PGP_KEY_ID.test(value)
  if (!HASH.test(value)) return false
  return NAMES_HASH.test(name) || BEFORE_HASH.test(text.slice(Math.max(0, start - 256), start))
}

const MAKEFILE = /(?:^|[/.])(?:(?:gnu)?make|just)file[^/]*$|\.mk$/i

/** Whether the name from `start` to `end` is a Makefile's target, as in `seed: migrate`. */
export const isTarget = (path: string, text: string, start: number, end: number): boolean =>
  (start === 0 || text[start - 1] === '\n') &&
  /^:(?!:*=)/.test(text.slice(end, end + 4)) &&
  MAKEFILE.test(path)
