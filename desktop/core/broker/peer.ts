// Tells who is at the other end of a local connection. A command could listen on the port of a server that is
// down, and ask the broker for the real password.
import { readdirSync, readFileSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import type { Socket } from 'node:net'
import { networkInterfaces } from 'node:os'
import { isLoopback } from '../base/address.ts'
import { openFilesOf, orNothing } from '../base/processes.ts'
import { parseTcpTable, TCP_TABLES, type TcpSocket } from '../base/tcp-table.ts'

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

/** A command can hide its open files, so a process outside the sandbox must be seen to hold the socket. */
function isHeldOutside({ file }: TcpSocket): boolean {
  if (!file) return false
  const holds = (pid: number) => openFilesOf(pid).includes(file)
  const newestFirst = () => readdirSync('/proc').map(Number).filter(Boolean).reverse()
  const holder = lastHolders.find(holds) ?? newestFirst().find(holds)
  if (!holder) return false
  lastHolders = [...new Set([holder, ...lastHolders])].slice(0, 4)
  return orNothing(() => [isSandboxed(holder)])[0] === false
}

/** The sockets that can read what is sent: the other end or, until that is accepted, the listeners at its port. */
async function readersOf(ours: Socket): Promise<TcpSocket[]> {
  const [ipv4, ipv6] = TCP_TABLES
  const tables = await Promise.all([readFile(ipv4, 'latin1'), readFile(ipv6, 'latin1').catch(() => '')])
  const atPort = tables.flatMap(parseTcpTable).filter(({ localPort }) => localPort === ours.remotePort)
  const ends = atPort.filter(({ remotePort }) => remotePort === ours.localPort)
  const accepted = ends.filter(({ file }) => file)
  if (accepted.length && accepted.length === ends.length) return accepted
  return [...accepted, ...atPort.filter(({ listening }) => listening)]
}

/** Whether the other end of an open, local connection is known to be no sandboxed process. Linux only. */
export async function isOutsideSandbox(socket: Socket): Promise<boolean> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const readers = await readersOf(socket)
    // A command always runs as Cofre's own user.
    if (
      readers.length &&
      readers.every((reader) => reader.uid !== process.geteuid!() || isHeldOutside(reader))
    )
      return true
  }
  return false
}
