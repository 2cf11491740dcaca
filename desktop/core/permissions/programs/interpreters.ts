import { extname } from 'node:path'
import { Arguments } from '../shell/options.ts'
import { toSource, UNKNOWN } from '../shell/word.ts'
import { byName, using, type Describe } from './behaviour.ts'
import { asProgram } from './script-files.ts'

/** A script that is really a pipe. */
const isStream = (path: string) => /^-$|^\/dev\/(?:stdin|fd\/)|^\/proc\/self\/fd\//.test(path)

const shell: Describe = ({ program, args: words, input, inputFile }) => {
  const args = new Arguments(
    words.map((word) => word.replace(/^\+(?=[a-zA-Z]+$)/, '-')),
    '-o -O --rcfile --init-file',
    true,
  )
  const [first] = args.rest
  if (args.has('--version --help') && !first) return { reads: true }
  const startup = using('content', args.values('--rcfile --init-file'))
  if (args.has('-c --command')) {
    // Other shells' syntax only looks like bash's.
    const reads = /^(?:ba|da|a)?sh$/.test(program) && !startup.length
    const starts = [{ script: first ?? UNKNOWN }]
    return { reads, files: startup, starts, launches: true, grant: [program, '-c'] }
  }
  const fromInput = first === undefined || args.has('-s') || /^-$|stdin$/.test(first)
  if (fromInput && input !== undefined)
    return { reads: !startup.length, files: startup, starts: [{ script: input }] }
  const file = fromInput ? inputFile : first
  if (file === undefined || isStream(file) || file.startsWith(UNKNOWN)) return { runsUnseen: 'shell' }
  const sameAs = args.has('-n') ? [] : [asProgram(file, args.rest.slice(fromInput ? 0 : 1))]
  return { files: [...startup, ...using('code', [file])], sameAs, grant: [program, file] }
}

const source: Describe = ({ args, input }) => {
  const [file = UNKNOWN, ...rest] = new Arguments(args, '', true).rest
  if (isStream(file) && input !== undefined) return { starts: [{ script: input }] }
  const unseen = isStream(file) || file === UNKNOWN
  return {
    files: using('content', [file]),
    sameAs: [asProgram(file, rest)],
    runsUnseen: unseen ? 'shell' : undefined,
  }
}

/** `inline` are the options that give the program, or name a module, in place of a file. */
const language =
  (inline: string, valued = ''): Describe =>
  ({ program, args: words, input, inputFile }) => {
    const args = new Arguments(words, `${inline} ${valued}`, true)
    const [first, ...rest] = args.rest
    const [module] = program.startsWith('python') ? args.values('-m') : []
    if (module !== undefined) {
      const after = words.slice(words.findIndex((word) => word.endsWith(module)) + 1)
      const sameAs = [[module, ...after], asProgram(`${module.replaceAll('.', '/')}.py`, after)]
      return { sameAs, grant: [program, '-m', module] }
    }
    // "Always allow" for one piece of inline code must not cover every other.
    const exactly = [
      program,
      ...words.map(toSource),
      ...(input === undefined ? [] : ['<<<', toSource(input)]),
    ]
    if (args.has(inline)) {
      const filters = program === 'perl' || program === 'ruby'
      return { files: filters ? using('either', args.rest) : [], grant: exactly }
    }
    if (first !== undefined && !isStream(first)) {
      // Node finds `a.js` for `a`.
      const files = program.startsWith('node') && !extname(first) ? [first, `${first}.js`] : [first]
      const sameAs = files.map((file) => asProgram(file, rest))
      return { files: using('code', [first]), sameAs, grant: [program, first] }
    }
    const piped = first?.startsWith('/dev/fd/') || (input === undefined && inputFile === undefined)
    const sameAs = inputFile === undefined ? [] : [asProgram(inputFile, rest)]
    return { runsUnseen: piped ? 'language' : undefined, sameAs, grant: exactly }
  }

export const INTERPRETERS = byName<Describe>({
  'sh bash dash ash zsh ksh mksh fish csh tcsh': shell,
  'source .': source,
  'node nodejs tsx ts-node': language(
    '-e --eval -p --print',
    '-r --require --import --loader --env-file --env-file-if-exists --input-type -C --conditions',
  ),
  'python python2 python3': language('-c -m', '-W -X'),
  'perl ruby': language('-e -E', '-I -M -r'),
  php: language('-r -S', '-d -c'),
})
