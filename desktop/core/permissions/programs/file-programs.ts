import { Arguments } from '../shell/options.ts'
import { byName, using, type Describe, type FileUse } from './behaviour.ts'

/** How a program treats its words. Lists of options are written with spaces between. */
interface Usage {
  /** It only reads, unless it gets one of `writes`, `outputs` or `runs`. */
  reads?: boolean
  /** What its operands are; `text` for no files at all. */
  operands: FileUse['use'] | 'text'
  /** Its first operand is a pattern or a program, unless one of these options gives that. */
  patternUnless?: string
  /** With more operands than this, the last one is written. */
  maxInputs?: number
  /** Options that take some text, a file to read, a file to write, and a command. */
  valued?: string
  inputs?: string
  outputs?: string
  runs?: string
  writes?: string
  recursive?: string
}

const reader = (more: Partial<Usage> = {}): Usage => ({ reads: true, operands: 'content', ...more })

const JSON_QUERY = { patternUnless: '-f --from-file', valued: '--indent', inputs: '-f --from-file' }

const USAGES: Record<string, Usage> = {
  [`: true false echo pwd sleep seq yes expr basename dirname tr which whereis type uname whoami id groups nproc arch
    uptime free ps pgrep printenv locale tty getconf cal set unset shift exit return break continue wait jobs
    shopt test [ dirs`]: reader({ operands: 'text' }),
  date: reader({ operands: 'text', valued: '-d --date', inputs: '-f --file', writes: '-s --set' }),
  hostname: reader({ operands: 'text', maxInputs: 0, inputs: '-F --file' }),
  'ls dir stat realpath readlink df': reader({ operands: 'name', valued: '-I --ignore --format --printf' }),
  du: reader({ operands: 'name', valued: '-d --max-depth --exclude', inputs: '--files0-from -X' }),
  tree: reader({ operands: 'name', valued: '-L -I -P', outputs: '-o', writes: '-R' }),
  [`cat tac rev more zcat bzcat xzcat comm md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum cksum md5
    sum expand unexpand`]: reader(),
  'less bat': reader({ outputs: '-o -O --log-file', runs: '--pager' }),
  wc: reader({ inputs: '--files0-from' }),
  file: reader({ inputs: '-f --files-from -m', writes: '-C --compile' }),
  'head tail': reader({ valued: '-n -c --lines --bytes' }),
  cut: reader({ valued: '-d -f -c -b --delimiter --fields --output-delimiter' }),
  'paste nl fold fmt pr join': reader({ valued: '-d -w' }),
  column: reader({ valued: '-s -c -o -N' }),
  'od hexdump hd strings cmp shasum': reader(),
  'base64 base32 basenc': reader({ valued: '-w --wrap', outputs: '-o --output' }),
  xxd: reader({ valued: '-l -s -c -g', maxInputs: 1 }),
  uniq: reader({ valued: '-f -s -w', maxInputs: 1 }),
  sort: reader({
    valued: '-k -t -S -T --key --field-separator',
    inputs: '--files0-from',
    outputs: '-o --output',
    runs: '--compress-program',
  }),
  shuf: reader({ valued: '-n -i', outputs: '-o --output' }),
  iconv: reader({ valued: '-f -t --from-code --to-code', outputs: '-o --output' }),
  'diff diff3': reader({
    valued: '-x -I -U -L --exclude --label',
    inputs: '--from-file --to-file -X',
    recursive: '-r --recursive',
  }),
  'grep egrep fgrep zgrep': reader({
    patternUnless: '-e --regexp -f --file',
    valued:
      '-e --regexp -A -B -C -m -d -D --include --exclude --exclude-dir --max-count --context --after-context --before-context --label',
    inputs: '-f --file --exclude-from',
    recursive: '-r -R --recursive',
  }),
  'rg ag ack': reader({
    operands: 'tree',
    patternUnless: '-e --regexp -f --file --files',
    valued:
      '-e --regexp -A -B -C -m -M -g -t -T -r -j -E -d --glob --iglob --type --type-not --type-add --replace --max-count --max-depth --max-columns --context --sort --color --pre-glob --ignore',
    inputs: '-f --file --ignore-file',
    runs: '--pre --hostname-bin --pager',
  }),
  jq: reader(JSON_QUERY),
  yq: reader({ ...JSON_QUERY, writes: '-i --inplace --in-place -s --split-exp' }),

  'rm unlink rmdir rimraf trash': { operands: 'content', recursive: '-r -R --recursive' },
  'cp mv ln link install': {
    operands: 'content',
    valued: '-m -S --suffix',
    outputs: '-t --target-directory',
    recursive: '-r -R -a --recursive',
  },
  mkdir: { operands: 'name', valued: '-m --mode' },
  'touch truncate shred': { operands: 'content', valued: '-d -t -s -n --date --size' },
  'chmod chown chgrp chattr setfacl': { operands: 'content', recursive: '-R --recursive' },
  [`tee sponge split csplit gzip gunzip bzip2 xz zstd dos2unix unix2dos vi vim view nvim nano emacs ed ex code
    mkfifo`]: { operands: 'content' },
  patch: { operands: 'content', inputs: '-i --input', outputs: '-o --output' },
  'tar bsdtar': {
    operands: 'tree',
    valued: '--exclude',
    inputs: '-f --file -T --files-from -C --directory',
    runs: '--to-command -I --use-compress-program',
  },
  'unzip 7z': { operands: 'tree', valued: '-x -P' },
  'rsync scp': {
    operands: 'tree',
    valued: '--exclude --include --filter -f -i -o -P',
    inputs: '--files-from',
    runs: '-e --rsh',
  },
  'gpg age sops sqlite3': { operands: 'either', outputs: '-o --output' },
  'ssh-keygen': { operands: 'text', outputs: '-f' },
  wget: {
    operands: 'text',
    inputs: '-i --input-file --post-file --body-file',
    outputs: '-O -o --output-document',
  },
}

function describe(usage: Usage): Describe {
  const { inputs = '', outputs = '', runs = '', writes = '', patternUnless } = usage
  const valued = [usage.valued, inputs, outputs, runs].join(' ')
  return ({ program, args: words }) => {
    const args = new Arguments(program === 'jq' ? withoutVariables(words) : words, valued)
    const operands = args.words.slice(patternUnless && !args.has(patternUnless) ? 1 : 0)
    const use = args.has(usage.recursive ?? '') ? 'tree' : usage.operands
    const risky = [writes, outputs, runs].join(' ').trim()
    const writing =
      args.has(risky) ||
      (risky !== '' && args.mayHaveMoreOptions) ||
      operands.length > (usage.maxInputs ?? Infinity)
    return {
      reads: usage.reads && !writing,
      files: [
        ...(use === 'text' ? [] : using(use, operands)),
        ...using('content', args.values(`${inputs} ${outputs}`)),
      ],
      starts: args.values(runs).map((script) => ({ script })),
      grant: [program],
      valued,
    }
  }
}

/** jq's `--arg name value` takes two words, and `--rawfile name file` reads the second. */
function withoutVariables(words: string[]): string[] {
  const kept: string[] = []
  const files: string[] = []
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? ''
    if (/^--(?:raw|slurp)file$/.test(word)) files.push(words[at + 2] ?? '')
    if (/^--(?:arg|argjson|rawfile|slurpfile)$/.test(word)) at += 2
    else kept.push(word)
  }
  return [...kept, ...files]
}

const CURL_VALUES =
  '-d --data --data-binary --data-ascii --data-urlencode --json -F --form -H --header -T --upload-file -K --config -o --output'

export const FILE_PROGRAMS = byName<Describe>({
  ...Object.fromEntries(Object.entries(USAGES).map(([names, usage]) => [names, describe(usage)])),

  dd: ({ args }) => ({
    files: using(
      'content',
      args.flatMap((word) => /^[io]f=(.*)/s.exec(word)?.[1] ?? []),
    ),
    grant: ['dd'],
  }),

  zip: ({ args }) => {
    const excluded = args.findIndex((word) => word === '-x' || word === '--exclude')
    const included = new Arguments(excluded === -1 ? args : args.slice(0, excluded), '-P')
    return { files: using('tree', included.words), grant: ['zip'] }
  },

  openssl: ({ args }) => ({
    files: using(
      'content',
      args.filter((_, at) => /^-(?:in|out|key|keyout|inkey|signkey)$/.test(args[at - 1] ?? '')),
    ),
  }),

  curl: ({ args: words }) => {
    const valued = `${CURL_VALUES} --data-raw -X --request -u -A -e -b -w -m --url`
    const args = new Arguments(words, valued)
    const sent = args.options.flatMap(({ name, value = '' }) => {
      if (!CURL_VALUES.split(' ').includes(name)) return []
      if (/^(?:-[TKo]|--upload-file|--config|--output)$/.test(name)) return [value]
      return (/^(?:-F|--form)$/.test(name) ? /^[^=]*=[@<]([^;]+)/ : /^\w*@(.+)/).exec(value)?.[1] ?? []
    })
    const local = words.flatMap((word) => /^file:\/\/(.+)/i.exec(word)?.[1] ?? [])
    return { files: using('content', [...sent, ...local]), grant: ['curl'], valued }
  },
})
