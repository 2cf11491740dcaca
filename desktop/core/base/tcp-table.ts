// Linux lists the TCP sockets of a network namespace in two files: see proc_net(5).

export const TCP_TABLES = ['/proc/net/tcp', '/proc/net/tcp6'] as const

const LISTEN_STATE = '0A'

export interface TcpSocket {
  localPort: number
  remotePort: number
  listening: boolean
  uid: number
  /** As `openFilesOf` names it. Undefined for a connection that no process has accepted yet. */
  file: string | undefined
}

const portOf = (address = '') => Number.parseInt(address.split(':')[1] ?? '', 16)

export function parseTcpTable(text: string): TcpSocket[] {
  // The first line names the columns.
  const rows = text.trim().split('\n').slice(1)
  return rows.map((row) => {
    const [, local, remote, state, , , , uid, , inode] = row.trim().split(/\s+/)
    return {
      localPort: portOf(local),
      remotePort: portOf(remote),
      listening: state === LISTEN_STATE,
      uid: Number(uid),
      file: inode === '0' ? undefined : `socket:[${inode}]`,
    }
  })
}
