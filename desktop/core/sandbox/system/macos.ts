// What Seatbelt's commands need that bubblewrap's get from their mounts.
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Scratch } from '../../base/scratch.ts'
import type { Setup } from '../plan.ts'
import { mayWrite, type SandboxRequest, usesSharedTemp } from '../request.ts'

/** Lines that alternate: a dotenv file's path, then its stand-in's. */
export const STAND_INS_VARIABLE = 'COFRE_STAND_INS'

/** Node exits with 9 at an `--env-file` that it may not read, so it is given the stand-in's path. */
const NODE_SHIM = `#!/bin/sh
stand_in() {
  folder=$(CDPATH= cd -- "$(dirname -- "$1")" 2>/dev/null && pwd -P)
  found=$(printf '%s\\n' "$${STAND_INS_VARIABLE}" | grep -Fx -A 1 -- "$folder/\${1##*/}" | sed -n 2p)
  printf %s "\${found:-$1}"
}
last=
for word; do
  shift
  case $word in --env-file=* | --env-file-if-exists=*) word=\${word%%=*}=$(stand_in "\${word#*=}") ;; esac
  case $last in --env-file | --env-file-if-exists) word=$(stand_in "$word") ;; esac
  last=$word
  set -- "$@" "$word"
done
set -f
IFS=:
for folder in $PATH; do
  [ -x "$folder/node" ] && ! [ "$folder/node" -ef "$0" ] && exec "$folder/node" "$@"
done
echo 'node: command not found' >&2
exit 127
`

/** A real temporary folder, with a path short enough for the socket that tsx binds in it. */
export function macosSetup(scratch: Scratch, request: SandboxRequest, path: string): Setup {
  const { access } = request
  const shared = scratch.shortFolder('tmp')
  // What a server with real values leaves must not reach a later command, and a look must not change `shared`.
  const own =
    access === 'real' ? scratch.shortFolder('real') : mayWrite(access) ? shared : scratch.shortFolder('look')
  const readsShared = !mayWrite(access) && usesSharedTemp(request)
  const shims = scratch.folder('shims')
  if (!existsSync(join(shims, 'node'))) writeFileSync(join(shims, 'node'), NODE_SHIM, { mode: 0o700 })
  return {
    mounts: [
      { path: shims, as: 'read' },
      ...(readsShared ? [{ path: shared, as: 'read' as const }] : []),
      { path: own, as: 'write' },
    ],
    env: {
      PATH: `${shims}:${path}`,
      TMPDIR: readsShared ? shared : own,
      // Apple's git and compilers need this cache. The user's own names the programs that they run.
      xcrun_db: join(own, 'xcrun_db'),
    },
  }
}
