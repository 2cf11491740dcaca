/** Spells every character as `\uXXXX`, as JSON does. */
export const asEscapes = (text: string): string =>
  text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
