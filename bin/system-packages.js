import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { onPath, step } from './programs.js'

/** Each package, and the programs of which one shows that it is there. */
const PROGRAMS = {
  git: ['git'],
  bubblewrap: ['bwrap'],
  socat: ['socat'],
  chromium: ['chromium', 'chromium-browser', 'google-chrome'],
  'chromium-headless-shell': ['chromium-headless-shell'],
  'git-lfs': ['git-lfs'],
  curl: ['curl'],
  python3: ['python3'],
  mypy: ['mypy'],
  openssl: ['openssl'],
  postgresql: ['initdb', 'pg_ctlcluster'],
  'redis-server': ['redis-server'],
  'mariadb-server': ['mariadb-install-db'],
}

const MANAGERS = [
  {
    program: 'apt-get',
    refresh: ['update', '-qq'],
    install: ['install', '-y', '-qq', '--no-install-recommends', '--no-remove'],
    // Debian has these start at every boot. The tests run servers of their own.
    services: { postgresql: 'postgresql', 'redis-server': 'redis-server', 'mariadb-server': 'mariadb' },
  },
  { program: 'dnf', install: ['install', '-y'] },
  { program: 'pacman', install: ['-S', '--noconfirm', '--needed'] },
  { program: 'zypper', install: ['install', '-y'] },
]

/** Installing asks nothing, and starts or restarts no service. */
const UNATTENDED = ['DEBIAN_FRONTEND=noninteractive', 'SYSTEMD_OFFLINE=1', 'NEEDRESTART_SUSPEND=1']

/** Anything but a yes typed at a terminal is a no. */
function confirm(question) {
  if (!process.stdin.isTTY) return false
  const lines = createInterface({ input: process.stdin, terminal: false })
  process.stderr.write(`${question} [y/N] `)
  return new Promise((resolve) => {
    lines.once('line', (line) => resolve(/^y(es)?$/i.test(line.trim()))).once('close', () => resolve(false))
  }).finally(() => lines.close())
}

/** The words to put before a command so that it runs as root, if the user allows that. */
async function asRoot(missing) {
  if (process.getuid() === 0) return ['env']
  const allowed = onPath('sudo') && (await confirm(`Cofre needs ${missing.join(', ')}. Install with sudo?`))
  return allowed ? ['sudo', 'env'] : undefined
}

export const aptOffers = (name) => spawnSync('apt-cache', ['show', name], { stdio: 'ignore' }).status === 0

/** Installs what is missing where that is allowed, or says how. Returns whether all are there. */
export async function ensureSystemPackages(names) {
  const missing = process.platform === 'linux' ? names.filter((name) => !PROGRAMS[name].some(onPath)) : []
  if (!missing.length) return true
  const manager = MANAGERS.find(({ program }) => onPath(program))
  const prefix = manager && (await asRoot(missing))
  if (prefix) {
    const [program, ...words] = [...prefix, ...UNATTENDED]
    const services = missing.flatMap((name) => manager.services?.[name] ?? [])
    try {
      console.error(`Installing ${missing.join(', ')}…`)
      if (manager.refresh) step(program, [...words, manager.program, ...manager.refresh])
      step(program, [...words, manager.program, ...manager.install, ...missing])
      if (services.length && existsSync('/run/systemd/system'))
        step(program, [...words, 'systemctl', 'disable', ...services])
      return true
    } catch (error) {
      console.error(error.message)
    }
  }
  const command = manager ? `sudo ${manager.program} ${manager.install[0]} ` : ''
  console.error(
    `Some system packages are missing. Install them${manager ? ' with' : ''}:\n\n  ${command}${missing.join(' ')}\n`,
  )
  return false
}
