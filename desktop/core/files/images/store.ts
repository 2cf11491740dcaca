// A session's images are files in its folder. Its log holds only their names.
import { randomUUID } from 'node:crypto'
import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { IMAGE_FILE } from '../../../../shared-schema/images.ts'

/** Stores a clean copy of an image, which a model may be sent. */
export async function saveImage(sessionDir: string, input: Uint8Array) {
  const { cleanImage } = await import('./clean.ts')
  const { bytes, extension, width, height } = await cleanImage(input)
  const file = `image-${randomUUID()}.${extension}`
  await mkdir(sessionDir, { recursive: true, mode: 0o700 })
  await writeFile(join(sessionDir, file), bytes, { mode: 0o600 })
  return { file, width, height }
}

export const mediaTypeOf = (file: string): string => (file.endsWith('.jpg') ? 'image/jpeg' : 'image/png')

/** Undefined unless `saveImage` made the file: the folder also holds screenshots that only the user may see. */
export async function loadImage(sessionDir: string, file: string) {
  if (!file.startsWith('image-') || !IMAGE_FILE.test(file)) return undefined
  const data = await readFile(join(sessionDir, file), 'base64').catch(() => undefined)
  return data ? { mimeType: mediaTypeOf(file), data } : undefined
}
