import { cpSync, existsSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { expectAccessible, goTo, openApp, openSettings } from '../support/browser.ts'
import { startDeployedWorker } from '../support/deployed-worker.ts'
import { envOf, webAuth } from '../support/platform.ts'
import { allTextUnder, workspace } from '../support/workspace.ts'
const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click()

test('the Firebase button starts the local platform, asks before replacing, and sign-up then works', async () => {
  const space = workspace({ '.env': 'GIP_TENANT_ID=mine\n' })
  const { page, cofre } = await openApp(space, { size: [800, 600] })
  await goTo(page, 'Credentials')
  await page.getByText('For development only').waitFor()
  expect(existsSync(join(space.data, 'local-platform'))).toBe(false)

  await press(page, 'Set up Firebase auth')
  await page.getByText('Starting the local platform').waitFor()
  const question = page.getByRole('alertdialog')
  await question.getByText('GIP_TENANT_ID').waitFor({ timeout: 150_000 })
  await expectAccessible(page)
  await press(question, 'Cancel')
  expect(space.read('.env')).toBe('GIP_TENANT_ID=mine\n')

  await press(page, 'Set up Firebase auth')
  await press(question, 'Replace')
  await page.getByText('Firebase auth is ready').waitFor()
  await expectAccessible(page)
  const user = await (await webAuth(space)).signUp('ana@example.com', 'correct horse')
  expect(user.tenantId).toBe(envOf(space).GIP_TENANT_ID)

  await press(page, 'Connect a deployed platform')
  await page.getByLabel('Platform address').waitFor()

  cofre.child.kill()
  await cofre.exited
  const copy = { ...space, project: join(space.root, 'copy'), read: (path) => space.read(`../copy/${path}`) }
  cpSync(space.project, copy.project, { recursive: true })
  const again = (await openApp(copy)).page
  await goTo(again, 'Credentials')
  await again.getByText('Ready', { exact: true }).waitFor({ timeout: 150_000 })
  await again.getByText('shares its tenant and users').waitFor()
  await again.getByText('made-up accounts').waitFor()
  await expectAccessible(again)
  await press(again, 'Give it its own tenant')
  await press(again.getByRole('alertdialog'), 'Replace')
  await again.getByText('Firebase auth is ready').waitFor()
  expect(envOf(copy).GIP_TENANT_ID).not.toBe(user.tenantId)
  expect(await again.getByText('shares its tenant').count()).toBe(0)

  renameSync(copy.project, join(space.root, 'moved'))
  await again.reload()
  await again.getByText('This folder is gone').waitFor()
  await press(again, 'Find the folder')
  await again.getByLabel('Folder path').fill(join(space.root, 'moved'))
  await press(again, 'Open this folder')
  await again.getByText('Ready', { exact: true }).waitFor()
  expect(await again.getByRole('navigation').getByText('copy').count()).toBe(0)
})

test('connect, create an account, verify it, reset its password, and disconnect', async () => {
  const space = workspace()
  const email = 'bia@example.com'
  const deployed = await startDeployedWorker()
  onTestFinished(deployed.close)
  const { mail } = deployed.google
  const env = { ...deployed.env, COFRE_PLATFORM_URL: '' }
  const { page } = await openApp(space, { env, locale: 'pt-BR', theme: 'dark', size: [800, 600] })
  const submit = async (label, value) => {
    await page.getByLabel(label, { exact: true }).fill(value)
    await page.keyboard.press('Enter')
  }
  await openSettings(page, 'Plataforma')
  await submit('Endereço da plataforma', 'http://example.test')
  await page.getByText('não é criptografado').waitFor()
  await expectAccessible(page)
  await submit('Endereço da plataforma', deployed.url)

  await page.getByLabel('E-mail', { exact: true }).fill(email)
  await submit('Senha', 'password-canary')
  await page.getByText('E-mail ou senha incorretos').waitFor()
  await expectAccessible(page)
  await page.getByText('Criar conta').click()
  await press(page, 'Criar conta')
  await page.getByText('Não verificado').waitFor()
  await page.getByText(join(space.data, 'keys.json')).waitFor()
  await expectAccessible(page)

  await press(page, 'Conferir de novo')
  await page.getByText('ainda não foi verificado').waitFor()
  await press(page, 'Reenviar')
  await expect.poll(() => mail).toHaveLength(2)
  mail.at(-1).open()
  await press(page, 'Conferir de novo')
  await page.getByText('Verificado', { exact: true }).waitFor()
  expect(allTextUnder(space.root)).not.toContain('password-canary')

  await press(page, 'Sair')
  await page.getByText('Redefinir senha').click()
  await submit('E-mail', email)
  await page.getByText('está a caminho').waitFor()
  expect(mail.at(-1).type).toBe('PASSWORD_RESET')

  await press(page, 'Desconectar')
  await press(page.getByRole('alertdialog'), 'Desconectar')
  await page.getByText('Inicia quando necessário').waitFor()
})
