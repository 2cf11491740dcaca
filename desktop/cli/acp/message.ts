import { relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { type ContentBlock, RequestError } from '@agentclientprotocol/sdk'
import { NewMessage } from '../../../shared-schema/session.ts'
import { isInside } from '../../core/base/fs.ts'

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
  throw RequestError.invalidParams(undefined, `Cofre takes no ${block.type} from an editor`)
}

/** An editor's prompt as a message that the user could have typed. */
export function messageFrom(root: string, blocks: ContentBlock[]): string {
  const message = NewMessage.safeParse({ text: blocks.map((block) => textOf(root, block)).join('') })
  if (message.success) return message.data.text
  throw RequestError.invalidParams(undefined, 'the prompt is empty, or longer than 500,000 characters')
}
