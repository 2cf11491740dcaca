import { randomBytes } from 'node:crypto'
import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { deflateSync } from 'node:zlib'
import { PhotonImage } from '@silvia-odwyer/photon-node'
import { expect, test } from 'vitest'
import { cleanImage } from '../../desktop/core/files/images/clean.ts'
import { saveImage } from '../../desktop/core/files/images/store.ts'
import { leaked } from '../cases/fixture.mjs'
import { canary } from '../support/canary.ts'
import { imagesIn, jpeg, look, png, pngChunk } from '../support/images.ts'
import { ONE_OF_EACH_FORMAT, providerSession } from '../support/providers/server.ts'
import { openSession } from '../support/session.ts'

const read = (path) => ({ tool: 'read_file', args: { path } })
const WIDE = '32×16, red at top left'
const seen = (body) => imagesIn(body).map(({ bytes }) => look(bytes))

test.for(ONE_OF_EACH_FORMAT)('%s: a pasted, a named and a read image arrive', async (provider) => {
  const files = { 'named.jpg': jpeg(), 'read.png': png({ size: [8, 8] }), 'a.txt': 'Text.' }
  const steps = [{ calls: [read('read.png'), read('a.txt')] }]
  const { session, server, errors, of } = await providerSession(provider, steps, { files })
  const { file } = await saveImage(session.dir, png({ size: [4, 4] }))
  await session.send('', [file])
  await session.idle()
  await session.send('And @named.jpg?')
  await session.idle()

  expect([...errors(), ...server.rejected, ...of('notice')]).toEqual([])
  expect(seen(server.bodies().at(-1))).toEqual(['4×4, red at top left', '8×8, red at top left', WIDE])
  expect(readFileSync(join(session.dir, 'log.jsonl'), 'utf8')).not.toContain('iVBOR')
})

test('of an image only the pixels reach the model, and of a renamed text file only scrubbed text', async () => {
  const value = canary('in an image')
  const line = `DATABASE_PASSWORD=${value}\n`
  const webp = PhotonImage.new_from_byteslice(png()).get_bytes_webp()
  const gifStart = Buffer.from('47494638396101000100800000ff000000000021fe', 'hex')
  const gifEnd = Buffer.from('002c00000000010001000002024401003b', 'hex')
  const images = {
    'text.png': png({ chunks: [pngChunk('tEXt', `Comment\0${line}`)] }),
    'zipped.png': png({
      chunks: [pngChunk('zTXt', Buffer.concat([Buffer.from('a\0\0'), deflateSync(line)]))],
    }),
    'after.png': Buffer.concat([png(), Buffer.from(line)]),
    'comment.jpg': jpeg([0xfe, line], [0xe1, `http://ns.adobe.com/xap/1.0/\0${line}`]),
    'after.webp': Buffer.concat([webp, Buffer.from(line)]),
    'comment.gif': Buffer.concat([gifStart, Buffer.from([line.length]), Buffer.from(line), gifEnd]),
  }
  const others = {
    'renamed.png': line,
    'header.png': Buffer.concat([png().subarray(0, 33), Buffer.from(line)]),
    'api-key.png': png(),
  }
  const calls = Object.keys({ ...images, ...others }).map(read)
  const { say, model } = await openSession([{ calls }], { files: { ...images, ...others, '.env': line } })
  await say()

  const sent = imagesIn(model.requests.at(-1))
  expect(sent.map(({ bytes }) => look(bytes))).toEqual([
    ...Array(5).fill(WIDE),
    expect.stringMatching(/^1×1/),
  ])
  const bytes = sent.map((image) => image.bytes.toString('latin1')).join()
  expect(leaked(model.received() + bytes, { value })).toEqual([])
  expect(bytes).not.toContain('zTXt')
  expect(model.results().slice(6)).toEqual([
    '1\tDATABASE_PASSWORD=[secret DATABASE_PASSWORD]',
    expect.stringContaining('is damaged'),
    expect.stringContaining('Refused'),
  ])
})

test.for([
  [3, '32×16, red at bottom right'],
  [6, '16×32, red at top right'],
  [8, '16×32, red at bottom left'],
])('a photo with the EXIF orientation %i is turned upright', async ([orientation, upright]) => {
  const exif = Buffer.from(
    `4578696600004d4d002a00000008000101120003000000010${orientation.toString().padStart(3, '0')}000000000000`,
    'hex',
  )
  expect(look((await cleanImage(jpeg([0xe1, exif]))).bytes)).toBe(upright)
})

test('a large image is scaled and compressed, and one past the limits is refused', async () => {
  expect(look((await cleanImage(png({ size: [3136, 20] }))).bytes)).toBe('1568×10, red at top left')
  const noise = randomBytes(700 * 700 * 3)
  const pixel = (x, y) => noise.subarray((y * 700 + x) * 3, (y * 700 + x + 1) * 3)
  const { bytes, extension } = await cleanImage(png({ size: [700, 700], pixel }))
  expect([extension, bytes.length <= 2 ** 20]).toEqual(['jpg', true])
  await expect(cleanImage(png({ claims: [60_000, 60_000] }))).rejects.toThrow('too large')
  await expect(cleanImage(Buffer.from('<svg/>'))).rejects.toThrow('not a PNG')
})

test('a request has the latest eight images, and a note for each other one', async () => {
  const { session, model } = await openSession([])
  const { file } = await saveImage(session.dir, png())
  const { file: gone } = await saveImage(session.dir, png())
  rmSync(join(session.dir, gone))
  for (const images of [Array(8).fill(file), [file, gone]]) {
    await session.send('Look.', images)
    await session.idle()
  }
  expect(imagesIn(model.requests.at(-1))).toHaveLength(7)
  expect(model.received().match(/(?<=left out: )[^.]*/g)).toEqual([
    'only the latest 8 are sent',
    'only the latest 8 are sent',
    'its file is gone',
  ])
})

test.for([
  ['groq', 0],
  ['openai-compatible', 1],
])('%s: a model that takes no images gets a note, and the user is told', async ([provider, refusals]) => {
  const options = { files: { 'a.png': png() }, server: { textOnly: true } }
  const { say, server, of } = await providerSession(provider, [read('a.png')], options)
  expect(await say('See @a.png')).toBe('finished')
  expect(server.rejected).toHaveLength(refusals)
  expect(JSON.stringify(server.bodies().at(-1)).match(/does not take images/g)).toHaveLength(2)
  expect(of('notice').map(({ message }) => message.en)).toEqual([
    expect.stringContaining('did not take images'),
  ])
})
