import { setFlagsFromString } from 'node:v8'
import type { Node, Parser, Tree } from 'web-tree-sitter'
import { builtFile } from '../../base/installation.ts'

const MAX_REPAIRS = 8
const ONE_LINE = ['command', 'file_redirect', 'declaration_command', 'unset_command', 'variable_assignments']

let loading: Promise<Parser> | undefined

async function load(): Promise<Parser> {
  // Left to optimise the grammar's huge lexer, V8 takes half a gigabyte. Its first tier is fast enough.
  setFlagsFromString('--no-wasm-dynamic-tiering')
  setFlagsFromString('--no-wasm-tier-up')
  const { Language, Parser } = await import('web-tree-sitter')
  await Parser.init()
  return new Parser().setLanguage(await Language.load(builtFile('tree-sitter-bash.wasm')))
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
