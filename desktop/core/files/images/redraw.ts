import type * as Photon from '@silvia-odwyer/photon-node'

export interface Redrawn {
  bytes: Uint8Array
  extension: 'png' | 'jpg'
  width: number
  height: number
}

/**
 * Decodes an image, and encodes its pixels upright in a size that every provider takes.
 * Its source text is run in a worker thread, so it may use nothing from outside itself.
 */
export function redraw(photon: typeof Photon, input: Uint8Array, orientation: number): Redrawn {
  // Anthropic scales a longer side down to this, and the others to about the same.
  const MAX_SIDE = 1568
  const MAX_BYTES = 2 ** 20

  let image = photon.PhotonImage.new_from_byteslice(input)
  const scale = MAX_SIDE / Math.max(image.get_width(), image.get_height())
  if (scale < 1) {
    const scaled = (side: number) => Math.max(1, Math.round(side * scale))
    const filter = photon.SamplingFilter.CatmullRom
    image = photon.resize(image, scaled(image.get_width()), scaled(image.get_height()), filter)
  }
  // EXIF orientations 5 to 8 swap the axes; the flips then give each of the eight.
  if (orientation >= 5) {
    const [rows, columns] = [image.get_height(), image.get_width()]
    const from = new Uint32Array(image.get_raw_pixels().buffer)
    const to = from.map((_, at) => from[(at % rows) * columns + Math.floor(at / rows)]!)
    image = new photon.PhotonImage(new Uint8Array(to.buffer), rows, columns)
  }
  if ([2, 3, 6, 7].includes(orientation)) photon.fliph(image)
  if ([3, 4, 7, 8].includes(orientation)) photon.flipv(image)

  const size = { width: image.get_width(), height: image.get_height() }
  let bytes = image.get_bytes()
  if (bytes.length <= MAX_BYTES) return { bytes, extension: 'png', ...size }
  for (let quality = 85; quality > 0 && bytes.length > MAX_BYTES; quality -= 20)
    bytes = image.get_bytes_jpeg(quality)
  return { bytes, extension: 'jpg', ...size }
}
