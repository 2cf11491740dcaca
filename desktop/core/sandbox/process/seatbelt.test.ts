import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { canary, put } from '../../../../test/support/sandbox.ts'
import { workspace } from '../../../../test/support/workspace.ts'
import { SaveLock } from '../../base/save-lock.ts'
import { openParts } from '../parts.ts'
import { prepare } from '../prepare.ts'
import { seatbelt } from './seatbelt.ts'

const SECRET = canary()

/** Runs what macOS would, with a stand-in for `sandbox-exec` that keeps the profile and enforces nothing. */
async function onMac(command, access, { extraArgs = [], network = true } = {}) {
  const space = workspace({
    '.env': `PORT=3000\nBASH_ENV=x\nAPI_SECRET=sk_${'test'}_${SECRET}\n`,
    'a [1]/b.key': '',
    'keys.ts': '',
  })
  space.git('init', '-q')
  const { project } = space.open({ HOST_TOKEN: SECRET })
  project.host.settings.update((settings) => ({ ...settings, network }))
  const parts = openParts(project.host, project, project.files, project.secrets, new SaveLock(space.data))
  onTestFinished(() => parts.close())
  const { plan } = await prepare(parts, { command, access }, false)
  const { file, args, env } = seatbelt(plan)
  const fake = join(space.root, 'sandbox-exec')
  put(fake, `#!/bin/sh\nprintf %s "$2" > ${space.project}/profile; shift 2; exec "$@"\n`, 0o755)
  const line = args.map((arg) => arg.replace('/usr/bin/sandbox-exec', fake))
  const output = execFileSync(file, [...line, ...extraArgs], { env, cwd: plan.cwd, encoding: 'utf8' })
  const profile = space.read('profile')
  const rules = (start) =>
    profile
      .split(/\n(?=\()/)
      .filter((rule) => rule.startsWith(start))
      .join('\n')
  return { ...space, output, profile, rules }
}

test('stand-ins travel as variables, and the command arrives whole', async () => {
  const { output, data } = await onMac(
    `echo "$PORT $API_SECRET [$BASH_ENV$HOST_TOKEN] it's! $0"; echo $TMPDIR $HOME`,
    'work',
    { extraArgs: ['more'] },
  )
  expect(output).toMatch(
    new RegExp(`^3000 sk_test_\\w+ \\[\\] it's! more\n/\\S*tmp/cofre-\\w{12}/tmp ${data}/.*/home\n$`),
  )
  expect(output).not.toContain(SECRET)
})

test('the profile hides secrets and the home folder, and guards git', async () => {
  const { rules, project, home, data, profile } = await onMac('true', 'work')
  for (const path of [`${project}/.env`, `${project}/a [1]/b.key`, home, data]) {
    expect(rules('(deny file-read*')).toContain(`"${path}"`)
  }
  expect(rules('(deny file-read*')).not.toContain('keys.ts')
  expect(rules('(allow file-write*')).toContain(`(subpath "${project}")`)
  for (const name of ['keys', 'hooks', 'config', 'env']) expect(rules('(deny file-write*')).toContain(name)
  expect(rules('(deny file-write-unlink')).toContain(`(literal "${project}/.git")`)
  expect(profile).toContain('(remote ip "*:*")')
  expect(profile).not.toContain('(allow network*)')
})

test('a look gets no network, no writes and no sealed source', async () => {
  const { rules, project, output } = await onMac(
    'dirname "$xcrun_db"; touch "$(printenv TMPDIR)/sorted"; printenv TMPDIR',
    'look',
  )
  const [cache, temp] = output.trim().split('\n')
  expect(cache).toBe(temp)
  expect(rules('(allow file-write*')).toContain(`(subpath "${temp}")`)
  expect(rules('(allow network')).not.toContain(' ip ')
  expect(rules('(allow file-write*')).not.toContain(project)
  expect(rules('(deny file-read*')).toContain(`"${project}/keys.ts"`)
})

test('with the network off a command keeps localhost, and sockets in its own folders only', async () => {
  const { rules, project, output } = await onMac('printf %s "$TMPDIR"', 'work', { network: false })
  const outbound = rules('(allow network-outbound')
    .split('\n')
    .filter((line) => line.startsWith('('))
  expect(outbound.toSorted()).toEqual(
    [
      '(remote ip "localhost:*")',
      ...[output, project].map((folder) => `(remote unix-socket (subpath "${folder}"))`),
    ]
      .map((filter) => `(allow network-outbound ${filter})`)
      .toSorted(),
  )
  expect(rules('(allow network-bind')).toContain(`(local unix-socket (subpath "${output}"))`)
})

test('node --env-file reads the stand-in, since the file itself is denied', async () => {
  const print = `-p "process.env.API_SECRET + ' ' + process.argv[1]" "a 'b'"`
  const { output, rules, data } = await onMac(
    `unset API_SECRET; node --env-file=.env ${print}; cd a*; node --env-file ../.env ${print}`,
    'work',
  )
  expect(output).toMatch(/^(sk_test_\w+ a 'b'\n){2}$/)
  expect(output).not.toContain(SECRET)
  expect(rules('(allow file-read*')).toMatch(new RegExp(`${data}/.*/files/`))
})
