import { execFile } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { release } from 'node:os'
import type { SandboxStatus } from '../../../../shared-schema/sandbox.ts'
import { CofreError } from '../../base/errors.ts'
import type { Host } from '../../base/host.ts'
import { PERL } from '../../base/perl-link.ts'
import { orNothing } from '../../base/processes.ts'
import { findTrustedProgram, isProgram } from '../../base/programs.ts'
import type { Invocation, Plan } from '../plan.ts'
import { systemView } from '../system/system-view.ts'
import type { Backend } from './backend.ts'
import { bubblewrap } from './bubblewrap.ts'
import { diagnose, GAPS, notInstalled, UNSUPPORTED } from './diagnosis.ts'
import { helperScript } from './mount-helper-script.ts'

/**
 * Abstract sockets, such as the X server's, have no path to hide and come with the host's network.
 * Landlock (Linux 6.12) can shut them out; Node cannot make its two system calls, and Perl can.
 */
const SCOPE_SOCKETS = `my $rules = pack 'QQQ', 0, 0, 1; my $set = syscall 444, $rules, 24, 0;
$set >= 0 && syscall(446, $set, 0) == 0 or die "Landlock: $!\\n";
exec { $ARGV[0] } @ARGV; die "$ARGV[0]: $!\\n"`

const scopeSockets = (plan: Plan): Plan => ({
  ...plan,
  argv: [PERL, '-e', SCOPE_SOCKETS, '--', ...plan.argv],
})

const attempt = ({ file, args, env }: Invocation) =>
  new Promise<{ ok: boolean; said: string }>((resolve) =>
    execFile(file, args, { env, timeout: 20_000 }, (error, stdout, stderr) =>
      resolve({ ok: !error, said: (stdout + stderr).trim() || (error?.message ?? '') }),
    ),
  )

const readSystemFile = (path: string) => orNothing(() => [readFileSync(path, 'utf8').trim()]).join()

function hasMountCalls(): boolean {
  const [major = 0, minor = 0] = release().split('.').map(Number)
  const listsChildren = existsSync(`/proc/self/task/${process.pid}/children`)
  return listsChildren && (major > 5 || (major === 5 && minor >= 12))
}

type Probe = { status: SandboxStatus; backend?: Backend; bwrap?: string }

async function probeLinux(host: Host, program: string | undefined): Promise<Probe> {
  if (!program) return { status: notInstalled(readSystemFile) }
  const mounts = systemView(host, '/')
  const plan: Plan = { argv: ['/bin/sh', '-c', ':'], cwd: '/', env: {}, network: true, mounts, pinned: [] }
  // From a namespace of its own, a command could remove a file that is only mounted over in this one.
  let flags = ['--disable-userns']
  let scoped = isProgram(PERL)
  const invoke = (given: Plan) =>
    bubblewrap(program, scoped && given.network ? scopeSockets(given) : given, flags)
  let tried = await attempt(invoke(plan))
  if (!tried.ok && /disable-userns|max_user_namespaces/.test(tried.said)) {
    flags = []
    tried = await attempt(invoke(plan))
  }
  if (!tried.ok && scoped) {
    scoped = false
    tried = await attempt(invoke(plan))
  }
  if (!tried.ok) return { status: diagnose(program, tried.said, release(), readSystemFile) }
  // A later mount would not reach a namespace that the command made for itself.
  const helper = flags.length && isProgram(PERL) && hasMountCalls() ? helperScript : undefined
  const gaps = [
    ...(scoped ? [] : [GAPS.abstractSockets]),
    ...(flags.length ? [] : [GAPS.namespaces]),
    ...(helper ? [] : [GAPS.liveCovers]),
  ]
  return {
    status: { backend: 'bubblewrap', ready: true, gaps },
    backend: { replaces: true, helper, confine: invoke },
  }
}

async function probe(host: Host, bwrap: string | undefined): Promise<Probe> {
  if (process.platform === 'linux') return probeLinux(host, bwrap)
  if (process.platform !== 'darwin' || !isProgram('/usr/bin/sandbox-exec')) return { status: UNSUPPORTED }
  const { seatbelt } = await import('./seatbelt.ts')
  return {
    status: { backend: 'seatbelt', ready: true, gaps: [GAPS.macos] },
    backend: { replaces: false, confine: seatbelt },
  }
}

const working = new WeakMap<Host, Probe>()

/** Only success is remembered, so that installing the sandbox needs no restart. */
async function probeOnce(host: Host, project?: string): Promise<Probe> {
  const bwrap = findTrustedProgram(host, 'bwrap', project)
  const known = working.get(host)
  if (known && known.bwrap === bwrap) return known
  const found = { ...(await probe(host, bwrap)), bwrap }
  if (found.backend) working.set(host, found)
  return found
}

/** Whether commands can run here, found by running one. */
export async function sandboxStatus(host: Host): Promise<SandboxStatus> {
  const { status, bwrap } = await probeOnce(host)
  if (!status.ready || !bwrap) return status
  const { said } = await attempt({ file: bwrap, args: ['--version'], env: {} })
  return { ...status, version: /[\d.]+$/.exec(said)?.[0] }
}

export async function requireBackend(host: Host, project?: string): Promise<Backend> {
  const { status, backend } = await probeOnce(host, project)
  if (backend) return backend
  const { problem, fix } = status as SandboxStatus & { ready: false }
  const how = fix ? `\n${fix}\n` : ' '
  throw new CofreError(
    {
      en: `Commands are refused because there is no sandbox. ${problem.en}${how}\`cofre doctor\` checks again.`,
      pt: `Os comandos são recusados porque não há sandbox. ${problem.pt}${how}\`cofre doctor\` verifica de novo.`,
    },
    { code: 'no-sandbox' },
  )
}
