export type Setting = [key: string, value: string]

const quoted = (text: string) => `"${text.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n')}"`

/** The text of a git settings file. */
export const formatConfig = (settings: Setting[]): string =>
  settings
    .map(([key, value]) => {
      const [, section, subsection, name] = /^([^.]+)(?:\.(.*))?\.([^.]+)$/.exec(key) ?? []
      return `[${section}${subsection ? ` ${quoted(subsection)}` : ''}]\n\t${name} = ${quoted(value)}\n`
    })
    .join('')

/** One entry of `git config --list -z`. A key with no value means true. */
export function parseSetting(entry: string): Setting {
  const at = entry.indexOf('\n')
  return at < 0 ? [entry, 'true'] : [entry.slice(0, at), entry.slice(at + 1)]
}

/** The entries of `git config --list -z` with `--show-scope` or `--show-origin`, each after its label. */
export const parseLabelled = (output: string): [label: string, ...Setting][] =>
  [...output.matchAll(/([^\0]*)\0([^\0]*)\0/g)].map(([, label = '', entry = '']) => [
    label,
    ...parseSetting(entry),
  ])
