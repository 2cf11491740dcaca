// Programs that only read, unless the small program that they are given says otherwise.
import { Arguments } from '../shell/options.ts'
import { SOME_NAME, UNKNOWN } from '../shell/word.ts'
import { byName, using, type Behaviour, type Describe, type Started } from './behaviour.ts'

const ADDRESS = String.raw`(?:[\d~+$\uFDD1]+|/(?:[^/\\]|\\.)*/[IM]*)`
const PART = String.raw`(?:(?!\k<mark>)[^\\]|\\.)*\k<mark>`
const SED_COMMAND = new RegExp(
  String.raw`[\s;]*(?![\s;])(?:${ADDRESS}(?:\s*,\s*${ADDRESS})?)?[\s!]*` +
    String.raw`(?:[sy](?<mark>[^\\\n])${PART}${PART}(?<flags>[gpiImMe\d]*)|(?<io>[rRwWe])[ \t]*(?<target>[^\n]*)` +
    String.raw`|[aic#][^\n]*|[:btT][^;\n]*|[qQl]\d*|[{}=dDgGhHnNpPxzF]|$)[\s;]*`,
  'sy',
)

const sed: Describe = ({ args: words }) => {
  // `-i.bak` has its value attached, and macOS wants `-i ''`.
  const plain = words
    .filter((word, at) => word || words[at - 1] !== '-i')
    .map((word) => word.replace(/^(-[nErsuz]*i).+/, '$1'))
  const args = new Arguments(plain, '-e --expression -f --file -l')
  const operands = args.words
  const script = args.has('-e --expression -f --file')
    ? args.values('-e --expression').join('\n')
    : (operands.shift() ?? '')
  const files = [...operands, ...args.values('-f --file')]
  const starts: Started[] = []
  let reads = !args.has('-i -I --in-place -f --file') && !args.mayHaveMoreOptions && !script.includes(UNKNOWN)
  for (let at = 0; at < script.length; at = SED_COMMAND.lastIndex) {
    SED_COMMAND.lastIndex = at
    const command = SED_COMMAND.exec(script)
    const { flags = '', io = '', target = '' } = command?.groups ?? {}
    if (io === 'e' || flags.includes('e')) starts.push({ script: target || UNKNOWN })
    else if (io) files.push(target)
    if (!command || /w/i.test(io) || starts.length) reads = false
    if (!command) break
  }
  return { reads, files: using('content', files), starts, grant: ['sed'] }
}

const STRING = String.raw`"((?:[^"\\]|\\.)*)"`
const captures = (text: string, pattern: string) =>
  [...text.matchAll(new RegExp(pattern, 'g'))].map((found) => found[1])

const awk: Describe = ({ args: words }) => {
  const args = new Arguments(words, '-F -v -f --file -e --source -i --include -l --field-separator --assign')
  const operands = args.words
  const code = args.has('-f --file -e --source')
    ? args.values('-e --source').join('\n')
    : (operands.shift() ?? '')
  const bare = code
    .replace(new RegExp(STRING, 'g'), '""')
    .replace(/(?<=^|[~(!&|{;,]\s*)\/(?:[^/\\]|\\.)+\//g, '//')
    .replaceAll('||', '')
  const commands = [
    ...captures(code, String.raw`\bsystem\s*\((?:\s*${STRING}\s*\))?`),
    ...(bare.includes('|') ? captures(code, String.raw`(?<!\|)\|\s*${STRING}`) : []),
    ...captures(code, String.raw`${STRING}\s*\|\s*getline`),
  ]
  const writes =
    /\bsystem\b|\||@|\bprintf?\b(?:[^;{}()]|\([^()]*\))*>/.test(bare) || /\bprintf?\b[^;{}]*>\s*""/.test(bare)
  const redirected = /\b(?:getline|printf?)\b/.test(bare)
    ? captures(code, String.raw`\b(?:getline|printf?)\b[^;{}]*?[<>]\s*${STRING}`)
    : []
  return {
    reads:
      !writes &&
      args.only('-F -v -e --source --field-separator --assign') &&
      !args.mayHaveMoreOptions &&
      !code.includes(UNKNOWN),
    files: using('content', [
      ...operands.filter((word) => !/^\w+=/.test(word)),
      ...args.values('-f --file'),
      ...redirected.map(String),
    ]),
    starts: commands.map((script) => ({ script: script ?? UNKNOWN })),
    grant: ['awk'],
  }
}

const FIND_VALUED =
  /^-(?:i?(?:name|path|regex|lname|wholename)|printf|x?type|size|perm|user|group|newer\w*|[acm](?:time|min)|m(?:ax|in)depth)$/

const find: Describe = ({ args }) => {
  const found = {
    files: using('name', []),
    starts: [] as Started[],
    args: [] as string[],
  } satisfies Behaviour
  let reads = true
  let inPaths = true
  for (let at = 0; at < args.length; at++) {
    const word = args[at] ?? ''
    if (/^[-(!]/.test(word) && !/^-[HLP]$/.test(word)) inPaths = false
    if (FIND_VALUED.test(word)) at++
    else if (/^-(?:exec|ok)(?:dir)?$/.test(word)) {
      const end = args.findIndex(
        (next, index) => index > at && (next === ';' || (next === '+' && args[index - 1] === '{}')),
      )
      const words = args.slice(at + 1, end === -1 ? undefined : end)
      at += words.length + 1
      // Removing all that is found is `-delete` by another name.
      if (/(?:^|\/)(?:rm|unlink)$/.test(words[0] ?? '')) found.args.push('--delete')
      found.starts.push({ words: words.map((part) => part.replaceAll('{}', SOME_NAME)) })
    } else if (/^-f(?:print[0f]?|ls)$/.test(word)) {
      found.files.push(...using('content', [args[++at] ?? '']))
      reads = false
    } else if (word === '-delete' || (word.startsWith(UNKNOWN) && !word.includes('/'))) {
      if (word === '-delete') found.args.push('--delete')
      reads = false
    } else if (inPaths) found.files.push(...using('name', [word]))
  }
  return { ...found, reads, grant: ['find'] }
}

const fd: Describe = ({ args }) => {
  const at = args.findIndex((word) => /^(?:-[a-zA-Z]*[xX]|--exec(?:-batch)?)(?:=|$)/.test(word))
  const own = new Arguments(
    at === -1 ? args : args.slice(0, at),
    '-e -t -E -d --extension --type --exclude --max-depth',
  )
  const attached = args[at]?.split('=').slice(1) ?? []
  return {
    reads: !own.mayHaveMoreOptions && !own.has('-x -X'),
    files: using('name', own.words.slice(1)),
    starts: at === -1 ? [] : [{ words: [...attached, ...args.slice(at + 1), UNKNOWN] }],
  }
}

export const TEXT_PROGRAMS = byName<Describe>({
  'sed gsed': sed,
  'awk gawk mawk nawk': awk,
  find,
  'fd fdfind': fd,
})
