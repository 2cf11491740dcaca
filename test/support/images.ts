import { crc32, deflateSync } from 'node:zlib'
import { PhotonImage } from '@silvia-odwyer/photon-node'

export function pngChunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)])
  const chunk = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)])
  chunk.writeUInt32BE(body.length - 4)
  chunk.writeUInt32BE(crc32(body), body.length + 4)
  return chunk
}

export const RED = [255, 0, 0]
export const BLUE = [0, 0, 255]

/** A PNG, red in its top left quarter and blue elsewhere. `claims` is the size that its header gives. */
export function png({ size = [32, 16], claims = size, chunks = [], pixel } = {}) {
  const [width, height] = size
  pixel ??= (x, y) => (x < width / 2 && y < height / 2 ? RED : BLUE)
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0])
  claims.forEach((side, at) => header.writeUInt32BE(side, at * 4))
  const rows = Buffer.alloc((width * 3 + 1) * height)
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) rows.set(pixel(x, y), y * (width * 3 + 1) + 1 + x * 3)
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    pngChunk('IHDR', header),
    ...chunks,
    pngChunk('IDAT', deflateSync(rows)),
    pngChunk('IEND', ''),
  ])
}

/** The same picture as a JPEG, with more segments, each `[marker, bytes]`. */
export function jpeg(...segments) {
  const plain = PhotonImage.new_from_byteslice(png()).get_bytes_jpeg(95)
  const added = segments.flatMap(([marker, data]) => [
    Buffer.from([0xff, marker, (data.length + 2) >> 8, (data.length + 2) & 0xff]),
    Buffer.from(data),
  ])
  const afterJfif = 20
  return Buffer.concat([plain.subarray(0, afterJfif), ...added, plain.subarray(afterJfif)])
}

/** An image's size, and the corners that are red. */
export function look(bytes) {
  const image = PhotonImage.new_from_byteslice(bytes)
  const [width, height, pixels] = [image.get_width(), image.get_height(), image.get_raw_pixels()]
  const corners = {
    'top left': 0,
    'top right': width - 1,
    'bottom left': width * (height - 1),
    'bottom right': width * height - 1,
  }
  const red = Object.keys(corners).filter(
    (name) => pixels[corners[name] * 4] > 200 && pixels[corners[name] * 4 + 2] < 60,
  )
  return `${width}×${height}, red at ${red}`
}

/** The images in a request's body, in any provider's format. */
export function imagesIn(body) {
  const pattern =
    /"data:(image\/\w+);base64,([^"]*)"|"(?:media_type|mimeType)":"(image\/\w+)","data":"([^"]*)"/g
  return [...JSON.stringify(body).matchAll(pattern)].map((found) => ({
    type: found[1] ?? found[3],
    bytes: Buffer.from(found[2] ?? found[4], 'base64'),
  }))
}
