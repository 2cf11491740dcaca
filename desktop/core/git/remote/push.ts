import { type Connection, lines } from './connection.ts'
import { pushLfsFiles } from './lfs.ts'

const MAX_LISTED = 50

/** Asks the user about these commits, newest first. Throws unless they allow it. */
export type ConfirmPush = (commits: { count: number; list: string }) => Promise<void>

async function describe({ inProject }: Connection, ids: string[]) {
  const input = ids.slice(0, MAX_LISTED).join('\n')
  const list =
    input &&
    (await inProject(['log', '--no-walk=unsorted', '--stdin', '--format=%h %<(100,trunc)%s'], { input }))
  const more = ids.length > MAX_LISTED ? [`… (+${ids.length - MAX_LISTED})`] : []
  return { count: ids.length, list: [...lines(list).map((line) => line.trimEnd()), ...more].join('\n') }
}

/** Asks the remote what it has. Gives the commits that it lacks, and their parents that it has. */
async function missingFromRemote(
  { relay }: Connection,
  tip: string,
): Promise<{ ids: string[]; boundary: string[] }> {
  const theirs = lines(await relay.run(['ls-remote', '--heads', '--', relay.remote])).map(
    (line) => `^${line.split('\t')[0]}`,
  )
  const found = lines(
    await relay.run(['rev-list', '--boundary', '--ignore-missing', '--stdin'], [tip, ...theirs].join('\n')),
  )
  const { ids = [], boundary = [] } = Object.groupBy(found, (id) => (id.startsWith('-') ? 'boundary' : 'ids'))
  return { ids, boundary: boundary.map((id) => id.slice(1)) }
}

/** Pushes one branch as it stood when the user was asked, to the branch of the same name, and never by force. */
export async function pushBranch(connection: Connection, confirm: ConfirmPush): Promise<string> {
  const { relay, urls, branch, inProject } = connection
  if (!branch) throw new Error('No branch is checked out, so name the one to push.')
  const tip = await inProject(['rev-parse', '--verify', '--quiet', `refs/heads/${branch}^{commit}`]).then(
    (id) => id.trim(),
    () => Promise.reject(new Error(`There is no local branch called ${branch}.`)),
  )
  // Nothing is sent before the user agrees, so this first list goes by what was last fetched.
  let shown = lines(await inProject(['rev-list', tip, '--not', `--remotes=${relay.remote}`]))
  await confirm(await describe(connection, shown))

  const results: string[] = []
  for (const url of urls) {
    relay.setUrl(url)
    const seen = new Set(shown)
    const isAsShown = ({ ids }: { ids: string[] }) => ids.every((id) => seen.has(id))
    let sent = await missingFromRemote(connection, tip)
    if (!isAsShown(sent)) {
      // The remote may only have moved on, to commits that are not here yet.
      await relay.run([
        'fetch',
        '--quiet',
        '--no-tags',
        '--',
        relay.remote,
        '+refs/heads/*:refs/remotes/theirs/*',
      ])
      sent = await missingFromRemote(connection, tip)
    }
    // Links and alternates in `.git` could make the relay send another repository's objects. A confined git
    // cannot follow them, so this throws unless every object to be sent is the project's own.
    const input = [...sent.ids, ...sent.boundary.map((id) => `^${id}`)].join('\n')
    if (input)
      await inProject(['-c', 'core.commitGraph=false', 'rev-list', '--objects', '--quiet', '--stdin'], {
        input,
      })
    // The first list came from the tracking branches, which a command can forge, so a longer one is asked about.
    if (!isAsShown(sent)) await confirm(await describe(connection, (shown = sent.ids)))
    await pushLfsFiles(connection, sent.ids)
    await relay.run(['push', '--quiet', '--', relay.remote, `${tip}:refs/heads/${branch}`])
    const { count, list } = await describe(connection, sent.ids)
    results.push(
      `Pushed ${branch} to ${relay.remote}, with ${count} new commit${count === 1 ? '' : 's'}.\n${list}`.trim(),
    )
  }
  const update = [
    'update-ref',
    '--no-deref',
    '-m',
    'update by push',
    `refs/remotes/${relay.remote}/${branch}`,
    tip,
  ]
  await inProject(update, { write: true }).catch(() =>
    results.push('Fetch to bring the tracking branch up to date.'),
  )
  return results.join('\n')
}
