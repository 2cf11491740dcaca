import type { Connection } from './connection.ts'

/** Fetches into the relay, and from there into the project with a confined git. Gives what changed. */
export async function fetchRemote({
  relay,
  urls: [url = ''],
  settings,
  branch,
  inProject,
}: Connection): Promise<string> {
  const tracking = `refs/remotes/${relay.remote}`
  const configured = settings
    .all(`remote.${relay.remote}.fetch`)
    .filter((spec) => spec.includes(`:${tracking}/`))
  const specs =
    branch || !configured.length ? [`+refs/heads/${branch ?? '*'}:${tracking}/${branch ?? '*'}`] : configured

  // With the project's refs, the remote sends only what is new, and tags that exist are left as they are.
  const known = await inProject([
    'for-each-ref',
    '--format=create %(refname) %(objectname)',
    'refs/heads',
    'refs/remotes',
    'refs/tags',
  ])
  await relay.run(['update-ref', '--stdin'], known)
  relay.setUrl(url)
  await relay.run(['fetch', '--quiet', '--', relay.remote, ...specs])

  const list = ['for-each-ref', '--format=%(refname:short) %(objectname:short)', tracking, 'refs/tags']
  const before = new Set((await inProject(list)).split('\n'))
  const onward = specs.map((spec) => spec.replace(/.*:(.*)/, '+$1:$1'))
  const options = [
    '--no-recurse-submodules',
    '--no-write-fetch-head',
    '--no-auto-gc',
    '--no-prune',
    '--update-shallow',
  ]
  await inProject(['fetch', ...options, '--', relay.path, ...onward], { write: true, from: relay.path })
  const changed = (await inProject(list)).split('\n').filter((line) => !before.has(line))
  if (!changed.length) return `Fetched from ${relay.remote}: nothing is new.`
  return `Fetched from ${relay.remote}, and merged nothing. New or moved:\n${changed.slice(0, 100).join('\n')}`
}
