import { expect, test } from 'vitest'
import { diagnose, notInstalled } from './diagnosis.ts'

const system = (files) => (path) => files[path] ?? ''

test.for([
  ['ID=ubuntu\nID_LIKE=debian', 'sudo apt install bubblewrap'],
  ['ID="rocky"\nID_LIKE="rhel centos fedora"', 'sudo dnf install bubblewrap'],
  ['ID=manjaro\nID_LIKE=arch', 'sudo pacman -S bubblewrap'],
])('the way to install it suits %j', ([release, fix]) => {
  expect(notInstalled(system({ '/etc/os-release': release })).fix).toBe(fix)
})

test.for([
  [
    'kernel/apparmor_restrict_unprivileged_userns',
    '1',
    'profile cofre-bwrap /usr/bin/bwrap flags=(unconfined)',
  ],
  ['kernel/unprivileged_userns_clone', '0', 'kernel.unprivileged_userns_clone=1'],
  ['user/max_user_namespaces', '0', 'user.max_user_namespaces=15000'],
])('%s = %s has a way out', ([setting, value, fix]) => {
  expect(
    diagnose('/usr/bin/bwrap', 'denied', '6.8.0', system({ [`/proc/sys/${setting}`]: value })).fix,
  ).toContain(fix)
})

test("an unknown cause is given in bubblewrap's words", () => {
  expect(diagnose('bwrap', "Can't mount proc", '6.8.0', system({})).problem.en).toContain("Can't mount proc")
})
