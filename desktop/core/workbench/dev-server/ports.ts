import { readFileSync, readlinkSync } from 'node:fs'
import { connect } from 'node:net'
import { descriptorsOf, orNothing, processTree } from '../../base/processes.ts'

const LISTENING = '0A'

/** The TCP ports on which a process and its descendants listen. Only Linux tells. */
export function listeningPorts(root: number): number[] | undefined {
  if (process.platform !== 'linux') return undefined
  const open = new Set(
    processTree(root)
      .flatMap(descriptorsOf)
      .flatMap((link) => orNothing(() => [readlinkSync(link)])),
  )
  return ['tcp', 'tcp6']
    .flatMap((table) => orNothing(() => readFileSync(`/proc/net/${table}`, 'latin1').split('\n')))
    .map((row) => row.trim().split(/\s+/))
    .filter((columns) => columns[3] === LISTENING && open.has(`socket:[${columns[9]}]`))
    .map((columns) => Number.parseInt(columns[1]?.split(':')[1] ?? '', 16))
    .sort((a, b) => a - b)
}

/** Whether something on this machine accepts a connection on the port. */
export async function accepts(port: number): Promise<boolean> {
  const attempt = (host: string) =>
    new Promise<boolean>((resolve) => {
      const socket = connect({ host, port, timeout: 1000 })
      socket.on('connect', () => resolve(true)).on('close', () => resolve(false))
      for (const event of ['connect', 'timeout', 'error']) socket.on(event, () => socket.destroy())
    })
  return (await attempt('127.0.0.1')) || attempt('::1')
}
