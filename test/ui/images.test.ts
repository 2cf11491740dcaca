import { expect, test } from 'vitest'
import { expectAccessible, openApp } from '../support/browser.ts'
import { button, composer, conversation, finished, heldReply, send } from '../support/chat.ts'
import { imagesIn, jpeg, look, png } from '../support/images.ts'
import { workspace } from '../support/workspace.ts'

test('images are pasted or picked, sent, shown, and come back from the queue on Stop', async () => {
  const held = heldReply()
  const { page, model } = await openApp(workspace(), { model: ['Seen.', held.step] })
  await page.evaluate(
    (bytes) => {
      const image = new Blob([new Uint8Array(bytes)], { type: 'image/png' })
      return navigator.clipboard.write([new ClipboardItem({ 'image/png': image })])
    },
    [...png({ size: [8, 8] })],
  )
  await composer(page).press('ControlOrMeta+v')
  await button(page, 'Remove image 1').waitFor()
  const pick = (...files) => page.locator('input[type=file]').setInputFiles(files)
  const photo = { name: 'photo.jpg', mimeType: 'image/jpeg', buffer: jpeg() }
  await pick({ name: 'notes.png', mimeType: 'image/png', buffer: Buffer.from('Only text.') }, photo)
  await page.getByText('notes.png: This is not a PNG').waitFor()
  await button(page, 'Remove image 2').waitFor()
  await expectAccessible(page)
  await composer(page).press('Enter')
  await finished(page, 'Seen.')
  expect(imagesIn(model.requests).map(({ bytes }) => look(bytes))).toEqual([
    '8×8, red at top left',
    '32×16, red at top left',
  ])
  await conversation(page).getByRole('img', { name: 'Image 2' }).waitFor()

  await send(page, 'Go on.')
  await held.write('Working')
  await pick(photo)
  await button(page, 'Remove image 1').waitFor()
  await send(page, 'And this.')
  await page.locator('.queued').getByRole('img', { name: 'Image 1' }).waitFor()
  await button(page, 'Stop').click()
  await page.locator('.composer').getByRole('img', { name: 'Image 1' }).waitFor()
  await button(page, 'Remove image 1').click()
  await page.locator('.composer img').waitFor({ state: 'detached' })
})
