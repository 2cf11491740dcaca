import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { expectAccessible, openApp } from '../support/browser.ts'
import { approval, button, composer, conversation, finished, send, toggle } from '../support/chat.ts'
import { askForStripe } from '../support/shop.ts'
import { allTextUnder, workspace } from '../support/workspace.ts'

const numbered = Array.from(
  { length: 30 },
  (_, index) => `const value${index + 1} = count(${index + 1})\n`,
).join('')
const edit = (oldText, newText) => ({ tool: 'edit_file', args: { path: 'cart.ts', oldText, newText } })
const run = (command) => ({ tool: 'run_command', args: { command } })

test('a diff waits through stray keys and a reload, and is applied from the keyboard', async () => {
  const space = workspace({ 'cart.ts': numbered })
  const { page, model } = await openApp(space, { model: [edit('count(15)', 'total(15) // \u202E')] })
  await send(page, 'Use the total')
  const prompt = approval(page, 'Apply this edit?')
  await button(prompt, 'Yes').click({ trial: true })
  for (const key of ['Enter', 'Space', 'Enter']) await page.keyboard.press(key)
  expect(await composer(page).inputValue()).toBe(' ')

  await page.reload()
  await prompt.locator('[data-syntax=keyword]').first().waitFor()
  expect(await prompt.locator('[data-kind=removed] [data-changed]').allTextContents()).toEqual(['count'])
  expect(await prompt.locator('[data-kind=added]').textContent()).toBe('+const value15 = total(15) // U+202E')
  expect(await prompt.locator('[data-kind=added] [data-number]').getAttribute('data-number')).toBe('15')
  expect(await prompt.locator('.diff-line').count()).toBe(8)
  await expectAccessible(page)
  await button(prompt, '11 unchanged lines').click()
  await expect.poll(() => prompt.locator('.diff-line').count()).toBe(19)

  await button(prompt, 'Yes').click({ trial: true })
  await composer(page).focus()
  // The shortcut lands on the prompt's box, where Enter still does nothing.
  for (const key of ['ControlOrMeta+g', 'Enter', 'Tab', 'Tab']) await page.keyboard.press(key)
  expect([space.read('cart.ts'), model.requests.length]).toEqual([numbered, 1])
  await page.keyboard.press('Enter')
  await finished(page)
  expect(space.read('cart.ts')).toContain('total(15)')
  await button(page, /Edit cart\.ts.*\+1.*−1.*Approved/).waitFor()
  expect(await composer(page).evaluate((field) => field === document.activeElement)).toBe(true)
  expect(await page.getByRole('log').textContent()).toContain('Cofre has finished. Done.')
})

test('the toggles skip what they should, and a forced prompt still asks and says why', async () => {
  const space = workspace({ 'cart.ts': numbered, 'old.txt': 'old', 'build/out.js': '' })
  const hidden = 'rm -rf build # \u202Eelbisivni\u200B'
  const steps = [
    edit('count(1)', 'total(1)'),
    { tool: 'delete_file', args: { path: 'old.txt' } },
    run('touch made'),
    run(hidden),
  ]
  const { page, model } = await openApp(space, { model: steps })
  await toggle(page, 'Auto-approve diffs')
  await send(page, 'Tidy up')
  await approval(page, /old\.txt/)
    .getByText('Asks first')
    .waitFor()
  expect(space.read('cart.ts')).toContain('total(1)')
  // This answers the prompt that waits, too.
  await toggle(page, 'Approve all')

  const forced = approval(page, 'Run this command?')
  await forced.getByText('Always asks').waitFor()
  expect(existsSync(join(space.project, 'made'))).toBe(true)
  expect(await forced.locator('.command').textContent()).toBe('rm -rf build # U+202EelbisivniU+200B')
  expect(await forced.locator('.approval-reason').textContent()).toMatch(/delet|remov/i)
  expect(await forced.getByRole('checkbox').count()).toBe(0)
  expect(await page.getByRole('log').textContent()).toContain('Waiting for you: Run this command?')
  await button(forced, 'Decline with a note').click()
  await expectAccessible(page)
  await page.keyboard.type('Keep the build')
  // The first button after the note must not be one that approves.
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await finished(page)
  expect(model.results().at(-1)).toContain('Keep the build')
  expect(existsSync(join(space.project, 'build/out.js'))).toBe(true)
})

test('output streams while a command runs, and "always allow" spares the next prompt', async () => {
  const space = workspace({
    'wait.mjs': `import { existsSync } from 'node:fs'
      console.log('\\x1b[32mcompiling\\x1b[0m')
      const timer = setInterval(() => existsSync('go') && (console.log('built'), clearInterval(timer)), 20)`,
  })
  const { page } = await openApp(space, { model: [run('node wait.mjs'), run('node wait.mjs')] })
  await send(page, 'Build twice')
  await page.getByText('Always allow this in this project').click()
  await button(page, 'Yes').click()
  await conversation(page).getByText('compiling', { exact: true }).waitFor()
  space.write('go', '')
  await finished(page)
  await button(page, /Run node wait\.mjs/)
    .last()
    .click()
  expect(await page.getByRole('group', { name: 'Output' }).locator('.code-line').allTextContents()).toEqual([
    'compiling',
    'built',
  ])
})

test('plan mode changes nothing, and the evidence names what was kept back, in Portuguese too', async () => {
  const canary = 'canary-7f3a9c2e81b4d6'
  const space = workspace({
    'cart.ts': numbered,
    '.env': `DB_PASSWORD=${canary}\n`,
    'notes.txt': `It is ${canary}.`,
  })
  const calls = ['.env', 'notes.txt'].map((path) => ({ tool: 'read_file', args: { path } }))
  const { page } = await openApp(space, {
    model: [{ calls }, edit('count(1)', 'total(1)')],
    locale: 'pt-BR',
    size: [800, 600],
  })
  await toggle(page, 'Planejamento')
  await page.getByRole('textbox', { name: 'Mensagem' }).fill('Planeje')
  await page.keyboard.press('Enter')
  await button(page, /Editar cart\.ts.*Recusado/).click()
  await page.getByText('O modo de planejamento está ativo').waitFor()
  expect(space.read('cart.ts')).toBe(numbered)

  await button(page, /Ocultado do modelo/).click()
  const namesUnder = (title) =>
    page.getByRole('dialog').locator('section', { hasText: title }).locator('code').allTextContents()
  await expect.poll(() => namesUnder('Recusados')).toEqual(['.env', 'cart.ts'])
  expect(await namesUnder('Removidos')).toEqual(['DB_PASSWORD'])
  expect(await page.content()).not.toContain(canary)
  await expectAccessible(page)
})

test('"Run it myself" uses the real values, outlives a reload, and passes on only the scrubbed output', async () => {
  const canary = 'canary-51d0be7a94c3f8'
  const space = workspace({
    '.env': `DB_PASSWORD=${canary}\n`,
    'migrate.mjs': `console.log('connected with', process.env.DB_PASSWORD)
      process.stdin.once('data', (line) => process.exit(Number(line)))`,
  })
  const { page, model } = await openApp(space, { model: [run('node migrate.mjs "$DB_PASSWORD"')] })
  await send(page, 'Migrate')
  await button(page, 'Run it myself').click()
  const dialog = page.getByRole('dialog')
  await button(dialog, 'Run outside the sandbox').click()
  await dialog.getByText(`connected with ${canary}`).waitFor()
  await page.reload()
  await dialog.getByText(`connected with ${canary}`).waitFor()
  await dialog.getByLabel('Input', { exact: true }).fill('0')
  await page.keyboard.press('Enter')
  await dialog.getByText('Scrubbed', { exact: true }).click()
  await dialog.getByText('connected with [secret DB_PASSWORD]').waitFor()
  await expectAccessible(page)
  await button(dialog, 'Send the scrubbed output').click()
  await finished(page)
  await page.getByText('You ran it: exit code 0').waitFor()
  expect(model.results()[0]).toMatch(/Exit code: 0.*connected with \[secret DB_PASSWORD\]/s)
  expect(model.received() + allTextUnder(space.data) + (await page.content())).not.toContain(canary)
})

test('a failed turn can be continued, and the draft stays', async () => {
  const { page } = await openApp(workspace(), { model: [{ status: 400 }] })
  await send(page, 'Hello')
  await button(page, 'Continue').waitFor()
  await composer(page).fill('a draft')
  await button(page, 'Continue').click()
  await finished(page)
  expect([await composer(page).inputValue(), await button(page, 'Continue').count()]).toEqual(['a draft', 0])
})

test('a folded call keeps the end of a long path, and says that its card was cancelled', async () => {
  const path = `src/${'nested/'.repeat(9)}cart.ts`
  const { page } = await openApp(workspace(), {
    model: [{ tool: 'read_file', args: { path } }, askForStripe],
  })
  await send(page, 'Pay')
  await button(page, 'Cancel').click()
  await button(page, /Ask for credentials Stripe.*Cancelled/).waitFor()
  await button(page, /Read src\/…\/cart\.ts/).click()
  await page.getByText('What the model was told').waitFor()
})

test('a long diff says that there is more, and holds only the lines near the view', async () => {
  const content = Array.from({ length: 3000 }, (_, index) => `line ${index + 1}\n`).join('')
  const { page } = await openApp(workspace(), {
    model: [{ tool: 'create_file', args: { path: 'long.txt', content } }],
  })
  await send(page, 'Write it')
  await page.getByText('More below').waitFor()
  const body = page.getByRole('group', { name: 'Changes to long.txt' })
  await body.press('End')
  await body.getByText('line 3000').waitFor()
  await page.getByText('End of the diff').waitFor()
  expect(await body.locator('.diff-line').count()).toBeLessThan(300)
})
