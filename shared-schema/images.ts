/** The most images in one message, and in one request to a model. Mistral takes no more. */
export const MAX_IMAGES = 8
export const MAX_IMAGE_BYTES = 20 * 2 ** 20
export const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp']

/** The name of an image in a session's folder. */
export const IMAGE_FILE = /^[\w-]+\.(png|jpg)$/

export const IMAGE_PROBLEMS = {
  notAnImage: {
    en: 'This is not a PNG, JPEG, GIF or WebP image, or it is damaged.',
    pt: 'Isto não é uma imagem PNG, JPEG, GIF ou WebP, ou está danificada.',
  },
  tooLarge: {
    en: 'This image is too large. The limits are 20 MiB and 50 megapixels.',
    pt: 'Esta imagem é grande demais. Os limites são 20 MiB e 50 megapixels.',
  },
  tooMany: {
    en: `A message takes up to ${MAX_IMAGES} images.`,
    pt: `Uma mensagem aceita até ${MAX_IMAGES} imagens.`,
  },
}
