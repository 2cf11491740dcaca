export const spelled = (char: string) => `\\u{${char.codePointAt(0)?.toString(16)}}`

/** Text from a model or a project must not move the cursor or reorder a line, or a prompt could show a false command. */
export const visible = (text: string) =>
  text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069\u200b\u200e\u200f\u061c]/gu, spelled)
