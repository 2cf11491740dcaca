import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { expectAccessible, goTo, openApp, openSettings } from '../support/browser.ts'
import { cofre } from '../support/cli.ts'
import { startDeployedWorker } from '../support/deployed-worker.ts'
import { emptyPlatform, envOf, webAuth } from '../support/platform.ts'
import { allTextUnder, workspace } from '../support/workspace.ts'
const button = (scope, name) => scope.getByRole('button', { name, exact: true })

async function confirm(page, name, opener = name) {
  await button(page, opener).click()
  await button(page.getByRole('alertdialog'), name).click()
  await page.getByRole('alertdialog').waitFor({ state: 'detached' })
}

describe('on the local platform', () => {
  const platform = emptyPlatform()

  test('an admin manages a tenant, its sign-in methods, its users and its owner’s quota', async () => {
    const space = workspace()
    const { page } = await openApp(space, { env: platform.env })
    await goTo(page, 'Tenants')
    await page.getByText('No tenants yet').waitFor()
    await expectAccessible(page)

    await cofre(space, ['auth', 'setup'], { env: platform.env })
    const auth = await webAuth(space)
    await auth.signUp('ana@example.com', 'a password')
    await auth.signUp('bia@example.com', 'a password')
    const signIn = (email) =>
      auth.signIn(email, 'a password').then(
        () => 'ok',
        ({ code }) => code,
      )
    await button(page, 'Refresh').click()
    const row = page.getByRole('button', { name: envOf(space).GIP_TENANT_ID })
    await row.press('Enter')

    await page.reload()
    await page.getByRole('searchbox', { name: 'Search by e-mail' }).fill('ANA')
    await button(page, 'Disable ana@example.com').waitFor()
    await button(page, 'Disable bia@example.com').waitFor({ state: 'detached' })
    await page.getByRole('searchbox', { name: 'Search by e-mail' }).fill('')
    await button(page, 'Back to the list').click()
    await row.press('Enter')

    await page.getByText('Anonymous').click()
    await page.getByRole('switch', { name: 'Anonymous', checked: true }).waitFor({ state: 'attached' })
    await button(page, 'Disable ana@example.com').click()
    await button(page, 'Enable ana@example.com').waitFor()
    expect(await signIn('ana@example.com')).toBe('auth/user-disabled')
    await confirm(page, 'Remove', 'Remove ana@example.com')
    await expect.poll(() => signIn('ana@example.com')).toBe('auth/user-not-found')

    await button(page, 'Change').click()
    await page.getByLabel('Most tenants').fill('three')
    await page.getByText('Type a whole number').waitFor()
    await page.getByLabel('Most tenants').fill('3')
    await page.keyboard.press('Enter')
    await page.getByText('1 of 3 tenants, set by an admin').waitFor()
    await expectAccessible(page)

    await confirm(page, 'Disable')
    expect(await signIn('bia@example.com')).not.toBe('ok')
    await button(page, 'Enable').click()
    await button(page, 'Disable bia@example.com').waitFor()
    await confirm(page, 'Delete')
    await page.getByText('go for good on').waitFor()
    await button(page, 'Restore').click()
    await expect.poll(() => signIn('bia@example.com')).toBe('ok')

    await button(page, 'Back to the list').click()
    await expect.poll(() => row.evaluate((element) => element === document.activeElement)).toBe(true)
    await button(page, 'Set a quota').click()
    await page.getByLabel('E-mail or user id').fill('nobody@example.com')
    await page.keyboard.press('Enter')
    await page.getByText('No platform account has').waitFor()
    await button(page, 'Cancel').click()

    await page.getByRole('tab', { name: 'Audit log' }).click()
    await page.getByRole('row', { name: /Removed a user.*ana@example.com · project/ }).waitFor()
    await page.getByRole('main').getByRole('searchbox').fill('ana@example')
    await expect.poll(() => page.getByRole('rowheader').count()).toBe(2)
    await page.getByRole('button', { name: 'Any change' }).click()
    await page.getByRole('option', { name: 'Removed a user' }).click()
    await expect.poll(() => page.getByRole('rowheader').count()).toBe(1)
    await expectAccessible(page)
    await page.getByRole('tab', { name: 'Readiness' }).click()
    await page.getByText('The platform is ready').waitFor()
    await expectAccessible(page)
  })
})

describe('on a deployed platform', () => {
  let worker, owner
  beforeAll(async () => {
    worker = await startDeployedWorker({ vars: { USER_TENANT_QUOTA: '60' } })
    owner = worker.google.addUser({ email: 'joana@example.com', password: 'a password' })
    await worker.provision(owner, undefined, 'Loja do João\u202e')
    const other = worker.google.addUser({ email: 'someone.with.a.long.address@example.com' })
    await Promise.all(
      Array.from({ length: 50 }, (_, n) =>
        worker.provision(other, undefined, `<b>site ${n}</b> ${'long '.repeat(n % 9)}`),
      ),
    )
  })
  afterAll(() => worker.close())

  async function open(user, look) {
    const space = workspace()
    if (user) await cofre(space, ['login', '--email', user.email], { env: worker.env, input: user.password })
    const { page } = await openApp(space, { env: worker.env, size: [800, 600], ...look })
    await goTo(page, 'Tenants')
    return page
  }

  test('someone signed out is led to the account settings', async () => {
    const page = await open()
    await button(page, 'Open account settings').click()
    await page.getByRole('dialog').getByLabel('Password', { exact: true }).waitFor()
  })

  test('an owner sees and deletes only their own tenant, in Portuguese', async () => {
    const page = await open(owner, { locale: 'pt-BR', theme: 'dark' })
    await page.getByText('1 de 60 tenants').waitFor()
    await expect
      .poll(() => page.getByRole('rowheader').allTextContents())
      .toEqual([expect.stringContaining('Loja do João')])
    await page.getByRole('button', { name: 'Loja do João' }).click()
    await button(page, 'Excluir').click()
    expect(await page.getByRole('alertdialog').textContent()).toContain('“Loja do João”')
    await button(page.getByRole('alertdialog'), 'Excluir').click()
    await page.getByRole('alertdialog').waitFor({ state: 'detached' })
    await button(page, 'Restaurar').waitFor()
    await expectAccessible(page)
    expect(await worker.rows("SELECT project_name FROM tenants WHERE state = 'deleted'")).toEqual([
      { project_name: 'Loja do João\u202e' },
    ])
  })

  test('an owner turns GitHub on and asks for a domain, which they approve as admin; Disconnect hides it all', async () => {
    const space = workspace()
    const env = { ...worker.env, COFRE_PLATFORM_URL: '' }
    const { email, password } = worker.admin
    await cofre(space, ['login', '--url', worker.url, '--email', email], { env, input: password })
    await cofre(space, ['auth', 'setup'], { env })
    const { page } = await openApp(space, { env })
    await goTo(page, 'Credentials')
    await button(page, 'Turn on GitHub').click()
    await page.getByLabel('Client ID').fill('Ov23liMadeUp')
    await page.getByLabel('Client secret').fill('client-secret-canary')
    await expectAccessible(page)
    await page.keyboard.press('Enter')
    await button(page, 'Turn off GitHub').waitFor()
    const { providers } = worker.google.tenants.get(envOf(space).GIP_TENANT_ID)
    expect(providers.get('github.com').clientSecret).toBe('client-secret-canary')
    expect(allTextUnder(space.root)).not.toContain('client-secret-canary')
    await page.getByLabel('Domain', { exact: true }).fill('https://shop.example.com/login')
    await button(page, 'Request').click()
    await page.getByText('Waiting').waitFor()
    await expectAccessible(page)

    await goTo(page, 'Tenants')
    await page.getByRole('tab', { name: 'Domains' }).click()
    await button(page, 'Approve shop.example.com').waitFor()
    await confirm(page, 'Approve', 'Approve shop.example.com')
    await page.getByRole('row', { name: /shop.example.com.*Approved/ }).waitFor()
    expect(worker.google.authorizedDomains).toContain('shop.example.com')
    await expectAccessible(page)

    await worker.call(worker.admin, `POST /v1/admin/tenants/${envOf(space).GIP_TENANT_ID}/disable`)
    await goTo(page, 'Credentials')
    await page.getByText('Not working').waitFor()
    await goTo(page, 'Tenants')
    await page.getByText('<b>site 9</b>').waitFor()
    // A local platform that cannot start never answers with a list of its own.
    space.write('../data/local-platform', '')
    await openSettings(page, 'Platform')
    await confirm(page, 'Disconnect')
    await page.getByText('<b>site 9</b>').waitFor({ state: 'detached' })
    await worker.rows('DELETE FROM tenants WHERE owner_email = ?', email)
  })

  test('an admin pages and searches, and learns what to mend when Google denies the worker', async () => {
    const page = await open(worker.admin)
    const rows = () => page.getByRole('rowheader').count()
    await expect.poll(rows).toBe(50)
    await page.getByText('<b>site 0</b>').waitFor()
    await expectAccessible(page)
    await button(page, 'Next').click()
    await expect.poll(rows).toBe(1)
    await page.getByRole('main').getByRole('searchbox').fill('site 4')
    await expect.poll(rows).toBeGreaterThanOrEqual(11)
    await page.getByRole('main').getByRole('searchbox').fill('joao')
    await page.getByRole('row', { name: /Loja do João.*joana@example.com/ }).waitFor()
    await page.getByRole('button', { name: 'Any state' }).click()
    await page.getByRole('option', { name: 'Disabled' }).click()
    await page.getByText('No tenant matches').waitFor()

    worker.google.hasRole = false
    await page.reload()
    await page.getByRole('listitem').filter({ hasText: 'Grant the service account' }).waitFor()
    await expectAccessible(page)
  })
})
