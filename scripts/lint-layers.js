// A lint rule that holds the order of the folders in `desktop/core`, type imports included.
import { dirname, join, relative, resolve, sep } from 'node:path'

/** A folder may import only from the lines below its own. Files at the top of core are the wiring. */
const LAYERS = [
  [''],
  ['agent'],
  ['tools', 'mcp'],
  ['sessions', 'checkpoints', 'workbench', 'platform', 'models'],
  ['sandbox', 'broker'],
  ['permissions'],
  ['secrets'],
  ['files', 'git'],
  ['base'],
]

const CORE = join(import.meta.dirname, '../desktop/core')

/** The folder of core that a path is in: '' at its top, undefined outside it. */
function folderOf(path) {
  const [first, ...rest] = relative(CORE, path).split(sep)
  if (first === '..') return undefined
  return rest.length ? first : ''
}

const depthOf = (folder) => LAYERS.findIndex((line) => line.includes(folder))
const named = (folder) => (folder ? `${folder}/` : 'the wiring')

const layers = {
  create(context) {
    const own = folderOf(context.filename)
    function check(node) {
      const source = (node.source ?? node.argument?.literal)?.value
      if (own === undefined || typeof source !== 'string' || !source.startsWith('.')) return
      const other = folderOf(resolve(dirname(context.filename), source))
      if (other === undefined || other === own) return
      if (depthOf(own) >= 0 && depthOf(other) > depthOf(own)) return
      context.report({
        node,
        message: `${named(own)} may not import ${named(other)}: see scripts/lint-layers.js.`,
      })
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    }
  },
}

export default { meta: { name: 'cofre' }, rules: { layers } }
