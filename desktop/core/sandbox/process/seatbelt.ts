import { basename, join } from 'node:path'
import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js'
import { isInside, statOf } from '../../base/fs.ts'
import { quote } from '../../base/quote.ts'
import { effectiveMounts, type Invocation, type Mount, type Plan } from '../plan.ts'
import { STAND_INS_VARIABLE } from '../system/macos.ts'

/** Other users, other disks, and the temp folders in which agents keep their sockets. */
const PRIVATE = ['/Users', '/Volumes', '/private/tmp', '/private/var/folders', '/private/var/run']
const DEVICES = ['/dev/null', '/dev/stdout', '/dev/stderr', '/dev/fd']
const NAME_AND_TRUST = [
  'com.apple.dnssd.service',
  'com.apple.SystemConfiguration.configd',
  'com.apple.trustd.agent',
]

/** The library's open network takes in every Unix socket, Docker's among them. */
const NETWORK_RULES = '; Network'
const IP_NETWORK = `(allow system-socket) (allow network-bind network-inbound (local ip "*:*"))
(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))`

/** Seatbelt allows or denies a path but cannot show another there, so variables point at our own copies. */
function seatbeltRules(plan: Plan) {
  const rules = {
    hidden: [...PRIVATE],
    readable: [] as string[],
    writable: [...DEVICES],
    readOnly: [] as string[],
  }
  const env = { ...plan.env }
  const standIns: string[] = []
  const mounts = effectiveMounts(plan)
  const open = (path: string, as: Mount['as']) => {
    rules.readable.push(path)
    if (as === 'write') rules.writable.push(path)
    else if (mounts.some((other) => other.as === 'write' && !other.source && isInside(other.path, path))) {
      rules.readOnly.push(path)
    }
  }
  for (const mount of mounts) {
    const { path, as } = mount
    if (as === 'empty' || as === 'temporary') rules.hidden.push(path)
    else if (!mount.source) open(path, as)
    else if (as !== 'denied' && statOf(mount.source)?.isDirectory()) {
      open(mount.source, as)
      for (const [name, value] of Object.entries(plan.env)) {
        if (isInside(path, value)) env[name] = mount.source + value.slice(path.length)
      }
    } else if (path === join(plan.env.HOME ?? '', '.npmrc')) {
      open((env.npm_config_userconfig = mount.source), 'read')
    } else if (as !== 'denied' && /^config(\.worktree)?$/.test(basename(path))) {
      // Git cannot start without its settings.
      open(path, 'read')
    } else {
      rules.hidden.push(path)
      rules.readOnly.push(path)
      if (as === 'denied') continue
      open(mount.source, 'read')
      standIns.push(path, mount.source)
    }
  }
  if (standIns.length) env[STAND_INS_VARIABLE] = standIns.join('\n')
  return { ...rules, env }
}

/** The library also keeps the folders above each read-only path from being renamed. */
export function seatbelt(plan: Plan): Invocation {
  const { hidden, readable, writable, readOnly, env } = seatbeltRules(plan)
  // The library would point TMPDIR at a folder of its own.
  const temp = env.TMPDIR ? `TMPDIR=${quote(env.TMPDIR)} ` : ''
  const wrapped = wrapCommandWithSandboxMacOS({
    command: `${temp}exec ${plan.argv.map(quote).join(' ')} "$@"`,
    commandId: 'cofre',
    binShell: '/bin/sh',
    needsNetworkRestriction: true,
    // A dev server and its tests need localhost with the network off. A command that only reads gets none.
    allowLocalBinding: writable.some((folder) => isInside(folder, plan.cwd)),
    allowUnixSockets: writable.filter((folder) => folder === env.TMPDIR || folder === plan.cwd),
    allowMachLookup: ['com.apple.FSEvents', ...(plan.network ? NAME_AND_TRUST : [])],
    allowGitConfig: true,
    readConfig: { denyOnly: [], literalDenyOnly: hidden, literalAllowWithinDeny: readable },
    writeConfig: {
      allowOnly: [],
      literalAllowOnly: writable,
      denyWithinAllow: [],
      literalDenyWithinAllow: readOnly,
    },
  })
  const opened = plan.network ? wrapped.replace(NETWORK_RULES, `${NETWORK_RULES}\n${IP_NETWORK}`) : wrapped
  return { file: '/bin/sh', args: ['-c', `exec ${opened} sh "$@"`, 'sh'], env }
}
