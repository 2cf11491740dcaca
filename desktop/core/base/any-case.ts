/** A glob that matches its small letters in either case. */
export const anyCase = (glob: string): string =>
  glob.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)
