import { expect, test } from 'vitest'
import { expectAccessible, openApp, openSettings } from '../support/browser.ts'
import { cofre, runAgent } from '../support/cli.ts'
import { workspace } from '../support/workspace.ts'

const verdictOf = async (space, command) =>
  JSON.parse((await cofre(space, ['check', 'command', command])).stdout).verdict

test('rules are tried, changed, added, removed and reset', async () => {
  const space = workspace()
  const { page } = await openApp(space)
  await openSettings(page, 'Sandbox')
  await page.getByText('The sandbox is working').waitFor()
  const tried = page.getByRole('textbox', { name: 'Try a command' })
  const answer = (text) => page.getByRole('status').filter({ hasText: text }).waitFor()
  const confirm = (name) => page.getByRole('alertdialog').getByRole('button', { name }).click()

  await tried.fill('ls && rm -fr dist')
  await answer(/Always asks.*It deletes folders/)
  await page.getByRole('button', { name: /What to do with rm -rf/ }).click()
  await page.getByRole('option', { name: 'Block' }).click()
  await answer(/Refused/)
  expect(await verdictOf(space, 'rm -r dist')).toBe('deny')

  const added = page.getByRole('textbox', { name: 'Command to add' })
  await added.fill('a | b')
  await added.press('Enter')
  await page.getByText('no pipes, redirections').waitFor()
  await added.fill('make deploy')
  await added.press('Enter')
  await tried.fill('make -j4 deploy')
  await answer(/Always asks.*your own list/)
  await expectAccessible(page)

  await page.getByRole('button', { name: 'Remove make deploy' }).click()
  await confirm('Remove')
  await answer(/Asks first/)
  await page.getByRole('button', { name: 'Reset', exact: true }).click()
  await confirm('Reset')
  await tried.fill('rm -r dist')
  await answer(/Always asks/)
})

test('grants are revoked, files restored and the network turned off', async () => {
  const space = workspace()
  await runAgent(space, [{ tool: 'run_command', args: { command: 'f=.en; echo A=1 > ${f}v.made' } }])
  const core = space.open()
  core.project.permissions.grant(['npm test', 'git commit'])
  const { page } = await openApp(space, { locale: 'pt-BR', theme: 'dark', size: [800, 600] })
  await openSettings(page, 'Sandbox')
  await page.getByText('A sandbox está funcionando').waitFor()
  await expectAccessible(page)

  await page.getByText('Permitir que comandos usem a rede').click()
  await expect.poll(() => core.cofre.host.settings.read().network).toBe(false)
  await page.getByRole('button', { name: 'Restaurar .env.made' }).click()
  await page.getByRole('alertdialog').getByRole('button', { name: 'Restaurar' }).click()
  await page.getByText('Arquivos separados').waitFor({ state: 'detached' })
  expect(space.read('.env.made')).toBe('A=1\n')
  await page.getByRole('button', { name: 'Revogar npm test' }).click()
  await expect.poll(() => core.project.permissions.grants()).toEqual(['git commit'])
})

test('with no project open, a command can still be tried', async () => {
  const { page } = await openApp(workspace(), { folder: null })
  await openSettings(page, 'Sandbox')
  await page.getByRole('textbox', { name: 'Try a command' }).fill('cat .env')
  await page
    .getByRole('status')
    .filter({ hasText: /Refused.*\.env is sealed/ })
    .waitFor()
})
