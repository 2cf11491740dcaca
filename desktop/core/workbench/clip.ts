/** Shortens a text. Only ever for scrubbed text: half a secret can no longer be recognised. */
export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text
