import { readFileSync } from 'node:fs'
import type { Language as Grammar, Node, Parser, Tree } from 'web-tree-sitter'
import { builtFile } from '../../base/installation.ts'

/** Node's types leave this global out. */
declare const WebAssembly: { Module: new (bytes: Uint8Array) => Parameters<typeof Grammar.loadSync>[0] }

const MAX_REPAIRS = 8
const ONE_LINE = ['command', 'file_redirect', 'declaration_command', 'unset_command', 'variable_assignments']

let loading: Promise<Parser> | undefined

/**
 * Left to optimise the grammar's huge lexer, V8 takes half a gigabyte, and its first tier is fast enough.
 * The flags are put back because V8 rejects all cached code, Node's own too, while any flag is changed.
 */
async function withoutOptimising<T>(compile: () => T): Promise<T> {
  const { setFlagsFromString } = await import('node:v8')
  setFlagsFromString('--no-wasm-dynamic-tiering --no-wasm-tier-up')
  try {
    return compile()
  } finally {
    setFlagsFromString('--wasm-dynamic-tiering --wasm-tier-up')
  }
}

async function load(): Promise<Parser> {
  const { Language, Parser } = await import('web-tree-sitter')
  await Parser.init()
  return withoutOptimising(() => {
    const grammar = new WebAssembly.Module(readFileSync(builtFile('tree-sitter-bash.wasm')))
    const parser = new Parser().setLanguage(Language.loadSync(grammar))
    // V8 compiles the lexer when it is first called, which must be now.
    parser.parse('true')?.delete()
    return parser
  })
}

/** Where the grammar ran one command on into the next line, as it does after some pipelines. */
function missedEnds(root: Node, source: string): number[] {
  return root.descendantsOfType(ONE_LINE).flatMap((node) => {
    const parts = node.children.filter(({ type }) => type !== 'comment')
    return parts.slice(0, -1).flatMap(({ endIndex }, index) => {
      const gap = source.slice(endIndex, (parts[index + 1]?.startIndex ?? 0) + 1)
      return gap.replaceAll('\\\n', '').includes('\n') ? [endIndex] : []
    })
  })
}

/** Parses bash. `read` also gets the text that the tree is of, in which missed line ends have a `;`. */
export async function withTree<T>(text: string, read: (root: Node, source: string) => T): Promise<T> {
  const parser = await (loading ??= load())
  let source = text
  for (let repairs = 0; ; repairs++) {
    const tree = parser.parse(source) as Tree
    try {
      const ends = repairs < MAX_REPAIRS ? missedEnds(tree.rootNode, source).sort((a, b) => a - b) : []
      if (!ends.length) return read(tree.rootNode, source)
      source = [0, ...ends].map((start, index) => source.slice(start, ends[index])).join(';')
    } finally {
      tree.delete()
    }
  }
}
