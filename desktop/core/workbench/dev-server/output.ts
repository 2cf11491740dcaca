const ADDRESS = /\b(https?):\/\/(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):(\d{2,5})\b(\/[\w./~%-]*)?/g
const PORT = /(?:\bport:? |localhost:)(\d{2,5})\b/gi

/** The local addresses that a log mentions, the likeliest to be the server's own first. */
export function mentionedAddresses(lines: string[]): { url: string; port: number }[] {
  const text = [...lines.filter((line) => /\bLocal:/.test(line)), ...lines].join('\n')
  const full = [...text.matchAll(ADDRESS)].map(([, scheme, host, port, path = '/']) => ({
    url: `${scheme}://${host === '127.0.0.1' ? host : 'localhost'}:${port}${path.replace(/\.+$/, '')}`,
    port: Number(port),
  }))
  const bare = [...text.matchAll(PORT)].map(([, port]) => ({
    url: `http://localhost:${port}/`,
    port: Number(port),
  }))
  return [...full, ...bare].filter(({ port }) => port > 0 && port < 65_536)
}

/** The line, if any, in which the server says that its port is taken and that it will not try another. */
export const portComplaint = (lines: string[]): string | undefined =>
  lines.find((line) => /EADDRINUSE|(?:address|port \d+ is) already in use/i.test(line))

/** Whether the log ends with a watcher (Node's own, or nodemon) saying that it now waits for an edit. */
export const reportsCrash = (lines: string[]): boolean =>
  /^Failed running .+|app crashed - waiting for file changes/.test(
    lines.findLast((line) => line.trim()) ?? '',
  )
