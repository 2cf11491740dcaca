import { generateKeyPairSync } from 'node:crypto'
import { parseEnv } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { serveCard } from '../../desktop/api/card-page/server.ts'
import { browser } from '../support/chromium.ts'
import { openSession } from '../support/session.ts'

test("a private key that is pasted into an editor's card page keeps its line breaks", async () => {
  const fields = [{ id: 'APP_PRIVATE_KEY', label: 'Private key' }]
  const { project, session, space, next, say } = await openSession([
    { tool: 'request_credentials', args: { serviceName: 'App', fields } },
  ])
  const [card, turn] = [next('credentials'), say()]
  const { url, close } = await serveCard(project, session, await card)
  onTestFinished(close)
  const page = await (await browser()).newPage({ permissions: ['clipboard-read', 'clipboard-write'] })
  onTestFinished(() => page.close())
  await page.goto(url)
  const key = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' }).trim()
  await page.evaluate((text) => navigator.clipboard.writeText(text), key)
  await page.getByLabel('Private key').press('ControlOrMeta+v')
  await page.getByRole('button', { name: 'Save' }).click()
  await turn
  expect(parseEnv(space.read('.env')).APP_PRIVATE_KEY).toBe(key)
})
