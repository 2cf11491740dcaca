import { lintSource } from '@secretlint/core'
import { creator as preset, rules } from '@secretlint/secretlint-rule-preset-recommend'
import { expect, test } from 'vitest'
import { canary } from '../../../../test/support/canary.ts'
import { Scrubber } from '../scrubber.ts'

const hex = (length) => canary(1, length, '0123456789abcdef')
const letters = (length) => canary(1, length, 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ')
const pem = (label) =>
  `-----BEGIN ${label}-----\nMIIE${canary(1, 60)}\n${canary(2, 64)}\n${canary(3, 64)}\n-----END ${label}-----`
const account = Buffer.from(JSON.stringify({ secretKey: canary(1, 90) })).toString('base64')

const KEYS = {
  npm: `npm_${canary(1, 36)}`,
  slack: `https://hooks.slack.com/services/T0482913/B0570264/${canary(1)}`,
  basicauth: `https://ana:${canary(1)}@shop.example.com`,
  openai: `sk-proj-${canary(1, 74)}T3BlbkFJ${canary(2, 74)}`,
  anthropic: `sk-ant-api03-${canary(1, 93)}AA`,
  groq: `gsk_${canary(1, 52)}`,
  huggingface: `hf_${letters(34)}`,
  linear: `lin_api_${canary(1, 40)}`,
  notion: `ntn_48291357026${canary(1, 35)}`,
  privatekey: pem('RSA PRIVATE KEY'),
  sendgrid: `SG.${canary(1, 22)}.${canary(2, 43)}`,
  shopify: `shpat_${hex(32)}`,
  github: `ghp_${canary(1, 36)}`,
  gitlab: `glpat-${canary(1, 20)}`,
  grafana: `glsa_${canary(1, 32)}_${hex(8)}`,
  '1password': `ops_${account}`,
  'database-connection-string': `postgres://ana:${canary(1)}@db.example.com/shop`,
  'hashicorp-vault': `hvs.${canary(1, 95)}`,
  vercel: `vcp_${canary(1, 40)}`,
  databricks: `dapi${hex(32)}`,
  docker: `dckr_pat_${canary(1, 27)}`,
  figma: `figd_${canary(1, 40)}`,
}
/** These go by a value's name or a file's type, or find nothing. */
const NO_SHAPE = ['aws', 'gcp', 'filter-comments']

test("each of secretlint's recommended rules has a sample", () => {
  const names = rules.map(({ meta }) => meta.id.replace('@secretlint/secretlint-rule-', ''))
  expect([...Object.keys(KEYS), ...NO_SHAPE].sort()).toEqual(names.sort())
})

test.for(Object.entries(KEYS))(
  'a key that secretlint reports as %s is hidden, in a stream too',
  async ([name, key]) => {
    const { messages } = await lintSource({
      source: { content: `value ${key}\n`, filePath: '/notes.txt', contentType: 'text' },
      options: { config: { rules: [{ id: preset.meta.id, rule: preset }] }, noPhysicFilePath: true },
    })
    expect(messages.map(({ ruleId }) => ruleId)).toContain(`@secretlint/secretlint-rule-${name}`)
    const scrubber = new Scrubber()
    const stream = scrubber.stream()
    const scrubbed = scrubber.scrub(`value ${key}\n`)
    expect(scrubbed).toMatch(/\[secret \w+\]/)
    expect(scrubbed).not.toMatch(/[A-Za-z0-9]{12}/)
    expect([...`value ${key}\n`].map((character) => stream.push(character)).join('') + stream.end()).toBe(
      scrubbed,
    )
  },
)

test('a long key file in base64 is hidden whole, however a stream is cut', () => {
  const encoded = btoa(`-----BEGIN PRIVATE KEY-----\n${canary(1, 3200)}\n-----END PRIVATE KEY-----\n`)
  const stream = new Scrubber().stream()
  const pieces = `key: ${encoded}\n`.match(/[^]{1,500}/g)
  expect(pieces.map((piece) => stream.push(piece)).join('') + stream.end()).toBe(
    'key: [secret PRIVATE_KEY]\n',
  )
})
