import { readFileSync } from 'node:fs'
import { connect } from 'node:net'
import { openFilesOf, orNothing, processTree } from '../../base/processes.ts'
import { parseTcpTable, TCP_TABLES } from '../../base/tcp-table.ts'

const listeningSockets = () =>
  TCP_TABLES.flatMap((table) => orNothing(() => parseTcpTable(readFileSync(table, 'latin1')))).filter(
    ({ listening }) => listening,
  )

const filesOpenIn = (root: number) => new Set<string | undefined>(processTree(root).flatMap(openFilesOf))

/** Two programs can listen on one port, one on IPv4 and one on IPv6, and `localhost` leads to either. */
export function holdsPortAlone(root: number, port: number): boolean {
  const open = filesOpenIn(root)
  const sockets = listeningSockets().filter((socket) => socket.localPort === port)
  return sockets.length > 0 && sockets.every(({ file }) => open.has(file))
}

/** The TCP ports on which a process and its descendants listen. Only Linux tells. */
export function listeningPorts(root: number): number[] | undefined {
  if (process.platform !== 'linux') return undefined
  const open = filesOpenIn(root)
  return listeningSockets()
    .filter(({ file }) => open.has(file))
    .map(({ localPort }) => localPort)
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
  process.platform === 'linux'
    ? listeningSockets().some((socket) => socket.localPort === port)
    : accepts(port)
