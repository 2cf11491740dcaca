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

/** The commits that the remote lacks by its own account, and those that it has just behind them. */
async function lacking({ relay }: Connection, tip: string): Promise<{ ids: string[]; behind: string[] }> {
  const theirs = lines(await relay.run(['ls-remote', '--heads', '--', relay.remote])).map(
    (line) => `^${line.split('\t')[0]}`,
  )
  const found = lines(
    await relay.run(['rev-list', '--boundary', '--ignore-missing', '--stdin'], [tip, ...theirs].join('\n')),
  )
  const { ids = [], behind = [] } = Object.groupBy(found, (id) => (id.startsWith('-') ? 'behind' : 'ids'))
  return { ids, behind: behind.map((id) => id.slice(1)) }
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
    relay.aimAt(url)
    const seen = new Set(shown)
    const isAsShown = ({ ids }: { ids: string[] }) => ids.every((id) => seen.has(id))
    let sent = await lacking(connection, tip)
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
      sent = await lacking(connection, tip)
    }
    // Links and alternates in `.git` can lead to other repositories, which a confined git does not find.
    const input = [...sent.ids, ...sent.behind.map((id) => `^${id}`)].join('\n')
    if (input)
      await inProject(['-c', 'core.commitGraph=false', 'rev-list', '--objects', '--quiet', '--stdin'], {
        input,
      })
    // A command can forge what was last fetched.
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
