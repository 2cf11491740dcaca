/** An FTS5 query in which each typed word must start a word. Quoted, so that nothing typed is read as syntax. */
export function wordsMatch(search: string): string {
  const words = search
    .normalize()
    .split(/[\s\p{Cc}]+/u)
    .filter(Boolean)
  const phrases = words.map((word) => `"${word.replaceAll('"', '""')}"*`).join(' ')
  return `words : (${phrases || '""'})`
}
