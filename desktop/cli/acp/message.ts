import { relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { type ContentBlock, RequestError } from '@agentclientprotocol/sdk'
import { IMAGE_PROBLEMS, MAX_IMAGES } from '../../../shared-schema/images.ts'
import { NewMessage } from '../../../shared-schema/session.ts'
import { isInside } from '../../core/base/fs.ts'
import { saveImage } from '../../core/files/images/store.ts'

function mention(root: string, uri: string): string {
  if (!uri.startsWith('file:')) return ` ${uri} `
  const path = fileURLToPath(uri)
  return ` @"${isInside(root, path) ? relative(root, path) : path}" `
}

function textOf(root: string, block: ContentBlock): string {
  if (block.type === 'text') return block.text
  if (block.type === 'resource_link') return mention(root, block.uri)
  // The editor has read this file itself, sealed or not. Its copy is dropped, and the gate reads it again.
  if (block.type === 'resource') return mention(root, block.resource.uri)
  if (block.type === 'image') return block.uri?.startsWith('file:') ? mention(root, block.uri) : ''
  throw RequestError.invalidParams(undefined, `Cofre takes no ${block.type} from an editor`)
}

/** An image that the editor took from a file is read again by the gate, like any other file. */
const isPasted = (block: ContentBlock): block is ContentBlock & { type: 'image' } =>
  block.type === 'image' && !block.uri?.startsWith('file:')

/** An editor's prompt as a message that the user could have written in the app. */
export async function messageFrom(root: string, sessionDir: string, blocks: ContentBlock[]) {
  const text = blocks.map((block) => textOf(root, block)).join('')
  const pasted = blocks.filter(isPasted)
  if (pasted.length > MAX_IMAGES) throw RequestError.invalidParams(undefined, IMAGE_PROBLEMS.tooMany.en)
  const saved = await Promise.all(
    pasted.map(({ data }) => saveImage(sessionDir, Buffer.from(data, 'base64'))),
  )
  const message = NewMessage.safeParse({ text, images: saved.map(({ file }) => file) })
  if (message.success) return message.data
  throw RequestError.invalidParams(undefined, 'the prompt is empty, or longer than 500,000 characters')
}
