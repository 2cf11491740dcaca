import * as z from 'zod'
import { isImage } from '../files/images/signature.ts'
import { saveImage } from '../files/images/store.ts'
import { PathArgument } from '../files/path-argument.ts'
import { readBytes, readText } from '../files/text-file.ts'
import { scrubbedLines } from '../secrets/mask.ts'
import { defineTool } from './tool.ts'

const MAX_LINES = 2000
const MAX_LINE_LENGTH = 2000
const MAX_CHARACTERS = 50_000

function numbered(line: string, number: number): string {
  if (line.length <= MAX_LINE_LENGTH) return `${number}\t${line}`
  const cut = line.slice(0, MAX_LINE_LENGTH).toWellFormed()
  return `${number}\t${cut}… [line cut: ${line.length - MAX_LINE_LENGTH} more characters]`
}

export const readFileTool = defineTool({
  name: 'read_file',
  description: `Reads a text file, up to ${MAX_LINES} lines at a time. Each line starts with its number and a tab, which are not part of the file. A PNG, JPEG, GIF or WebP file is returned as an image. Paths are relative to the project folder.`,
  schema: z.object({
    path: PathArgument,
    offset: z.number().int().min(0).optional().describe('The first line to read, counted from 1'),
    limit: z.number().int().min(1).optional().describe('How many lines to read'),
  }),
  uses: ['secrets', 'permissions'],
  effects: ({ path }) => [{ kind: 'read', path }],

  async run({ path, offset, limit = MAX_LINES }, { secrets, permissions, ruling, record, session }) {
    const target = await permissions.reach(path, ruling.verdict)
    const bytes = readBytes(target)
    if (isImage(bytes)) {
      const { file, width, height } = await saveImage(session.dir, bytes)
      return { text: `[${target.shown} is an image, here at ${width}×${height} pixels.]`, images: [file] }
    }
    const { text, encoding } = readText(target, bytes)
    // Secrets go before any cut, which could leave half of one for the scrubber to miss.
    const found = secrets.scrubber.find(text)
    if (found.length) record('scrubbed', [...new Set(found.map(({ name }) => name))])
    const lines = scrubbedLines(text, found)
    lines[0] = lines[0]!.replace(/^\uFEFF/, '')
    if (lines.at(-1) === '') lines.pop()
    if (!lines.length) return { text: `[${target.shown} is empty.]` }

    const first = offset || 1
    if (first > lines.length) throw new Error(`${target.shown} has only ${lines.length} lines.`)
    const shown: string[] = []
    let size = 0
    for (const line of lines.slice(first - 1, first - 1 + Math.min(limit, MAX_LINES))) {
      const row = numbered(line, first + shown.length)
      size += row.length + 1
      if (size > MAX_CHARACTERS) break
      shown.push(row)
    }

    const last = first + shown.length - 1
    if (last < lines.length)
      shown.push(`[Lines ${first}-${last} of ${lines.length}. Go on with offset ${last + 1}.]`)
    if (encoding === 'UTF-16') shown.push('[This file is UTF-16, not UTF-8, so it cannot be edited.]')
    if (encoding === 'unknown') {
      shown.push(
        '[This file is not UTF-8, so it cannot be edited. \uFFFD stands for bytes that could not be read.]',
      )
    }
    return { text: shown.join('\n') }
  },
})
