/** In hex: how a PNG, a JPEG, a GIF and a WebP file begin. */
const SIGNATURE = /^(?:89504e470d0a1a0a|ffd8ff|474946383[79]61|52494646.{8}57454250)/

/** Goes by the first bytes, never by a file's name. */
export const isImage = (bytes: Uint8Array): boolean =>
  SIGNATURE.test(Buffer.from(bytes.subarray(0, 12)).toString('hex'))
