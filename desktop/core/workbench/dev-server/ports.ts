import { readFileSync, readlinkSync } from 'node:fs'
import { connect } from 'node:net'
import { descriptorsOf, orNothing, processTree } from '../../base/processes.ts'

const LISTENING = '0A'

function listeningSockets(): { port: number; link: string }[] {
  return ['tcp', 'tcp6']
    .flatMap((table) => orNothing(() => readFileSync(`/proc/net/${table}`, 'latin1').split('\n')))
    .map((row) => row.trim().split(/\s+/))
    .filter((columns) => columns[3] === LISTENING)
    .map((columns) => ({
      port: Number.parseInt(columns[1]?.split(':')[1] ?? '', 16),
      link: `socket:[${columns[9]}]`,
    }))
}

const filesOpenIn = (root: number) =>
  new Set(
    processTree(root)
      .flatMap(descriptorsOf)
      .flatMap((link) => orNothing(() => [readlinkSync(link)])),
  )

/** Two programs can listen on one port, one on IPv4 and one on IPv6, and `localhost` leads to either. */
export function holdsPortAlone(root: number, port: number): boolean {
  const open = filesOpenIn(root)
  const sockets = listeningSockets().filter((socket) => socket.port === port)
  return sockets.length > 0 && sockets.every(({ link }) => open.has(link))
}

/** The TCP ports on which a process and its descendants listen. Only Linux tells. */
export function listeningPorts(root: number): number[] | undefined {
  if (process.platform !== 'linux') return undefined
  const open = filesOpenIn(root)
  return listeningSockets()
    .filter(({ link }) => open.has(link))
    .map(({ port }) => port)
    .sort((a, b) => a - b)
}

export const acceptsAt = (host: string, port: number): Promise<boolean> =>
  new Promise((resolve) => {
    const socket = connect({ host, port, timeout: 1000 })
    socket.on('connect', () => resolve(true)).on('close', () => resolve(false))
    for (const event of ['connect', 'timeout', 'error']) socket.on(event, () => socket.destroy())
  })

/** Whether something on this machine accepts a connection on the port. */
export const accepts = async (port: number): Promise<boolean> =>
  (await acceptsAt('127.0.0.1', port)) || acceptsAt('::1', port)

/** For asking often. Linux tells without a connection, which some servers would log. */
export const isListening = async (port: number): Promise<boolean> =>
  process.platform === 'linux' ? listeningSockets().some((socket) => socket.port === port) : accepts(port)
