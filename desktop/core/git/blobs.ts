import type { Host } from '../base/host.ts'

/** The content of each named object, such as an id or `:path` in the index; undefined for what is no blob. */
export async function readBlobs(
  host: Host,
  folder: string,
  names: string[],
): Promise<(Buffer | undefined)[]> {
  // A line break would make two names of one, and shift every later answer.
  const input = names.map((name) => `${/[\r\n]/.test(name) ? '-' : name}\n`).join('')
  const { exitCode, stdout, stderr } = await host.git(folder, ['cat-file', '--batch'], { input })
  if (exitCode !== 0) throw new Error(stderr.trim().split('\n')[0] || 'git took too long')
  let at = 0
  return names.map(() => {
    const start = stdout.indexOf(10, at) + 1
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)$/.exec(stdout.toString('latin1', at, start - 1)) ?? []
    at = size ? start + Number(size) + 1 : start
    return type === 'blob' ? stdout.subarray(start, at - 1) : undefined
  })
}
