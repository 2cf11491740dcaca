// A command can listen on the port of a server that is down, and ask for the password in clear.
import { readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import type { Socket } from 'node:net'
import { networkInterfaces } from 'node:os'
import { isLoopback } from '../base/address.ts'
import { descriptorsOf, orNothing } from '../base/processes.ts'

const LISTENING = '0A'
/** A server that forks hands its socket on, and can be missed between two processes. */
const ATTEMPTS = 3

/** The processes that held the last few peers, which are likely to hold the next. */
let lastHolders: number[] = []

export function isOnThisComputer({ remoteAddress = '', localAddress }: Socket): boolean {
  const own = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? [])
  const remote = remoteAddress.replace(/^::ffff:(?=\d+\.)/, '')
  return isLoopback(remote) || remoteAddress === localAddress || own.some(({ address }) => address === remote)
}

function ancestryOf(pid: number | string) {
  const status = readFileSync(`/proc/${pid}/status`, 'latin1')
  const field = (name: string) => new RegExp(`^${name}:\\t(.*)`, 'm').exec(status)![1]!
  return { name: field('Name'), parent: field('PPid'), namespaces: field('NSpid').split('\t').length }
}

/** A command of any Cofre is in a process namespace that bubblewrap made, and can leave neither. */
function isSandboxed(pid: number): boolean {
  const own = ancestryOf('self').namespaces
  for (let member = ancestryOf(pid); member.namespaces > own;) {
    member = ancestryOf(member.parent)
    if (member.name === 'bwrap') return true
  }
  return false
}

/** A command can hide its sockets, so it is not enough that none is seen to hold this one. */
function isHeldOutside(inode: string): boolean {
  const holds = (pid: number) =>
    descriptorsOf(pid).some((link) => orNothing(() => [readlinkSync(link)])[0] === `socket:[${inode}]`)
  const newestFirst = () => readdirSync('/proc').map(Number).filter(Boolean).reverse()
  const holder = lastHolders.find(holds) ?? newestFirst().find(holds)
  if (!holder) return false
  lastHolders = [...new Set([holder, ...lastHolders])].slice(0, 4)
  return orNothing(() => [isSandboxed(holder)])[0] === false
}

/** The sockets that can read what is sent: the other end or, until that is accepted, the listeners at its port. */
async function readersOf({ localPort, remotePort }: Socket) {
  const tables = await Promise.all([
    readFile('/proc/net/tcp', 'latin1'),
    readFile('/proc/net/tcp6', 'latin1').catch(() => ''),
  ])
  const portOf = (address = '') => Number.parseInt(address.split(':')[1] ?? '', 16)
  const atPort = tables
    .flatMap((table) => table.split('\n'))
    .map((row) => row.trim().split(/\s+/))
    .filter((columns) => portOf(columns[1]) === remotePort)
    .map((columns) => ({
      from: portOf(columns[2]),
      state: columns[3],
      uid: Number(columns[7]),
      inode: columns[9]!,
    }))
  const ends = atPort.filter(({ from }) => from === localPort)
  const accepted = ends.filter(({ inode }) => inode !== '0')
  if (accepted.length && accepted.length === ends.length) return accepted
  return [...accepted, ...atPort.filter(({ state }) => state === LISTENING)]
}

/** Whether the other end of an open, local connection is known to be no sandboxed process. Linux only. */
export async function isOutsideSandbox(socket: Socket): Promise<boolean> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const readers = await readersOf(socket)
    // A command always runs as Cofre's own user.
    if (
      readers.length &&
      readers.every(({ uid, inode }) => uid !== process.geteuid!() || isHeldOutside(inode))
    )
      return true
  }
  return false
}
