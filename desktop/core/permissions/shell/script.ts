import type { Node } from 'web-tree-sitter'
import { withTree } from './grammar.ts'
import { readPlainLine } from './plain-line.ts'
import type { Script, SimpleCommand, Step } from './steps.ts'
import { WordReader, type Surroundings } from './word-reader.ts'
import { mayBeOption } from './word.ts'

const SIMPLE = /^(?:command|variable_assignments?|declaration_command|unset_command)$/
const COMPOUND =
  /^(?:program|list|pipeline|negated_command|do_group|(?:if|while|case|c_style_for|compound)_statement|el(?:if|se)_clause|case_item)$/
const isRedirect = ({ type }: Node) => type.endsWith('_redirect')

/** Turns a syntax tree into the commands in it, in order. */
class ScriptReader {
  understood = true
  #around: Surroundings
  #piped = false

  constructor(around: Surroundings) {
    this.#around = around
  }

  /** `trailing` are redirections that the grammar hung on a whole list, and bash gives to its last command. */
  steps(node: Node, trailing: Node[] = []): Step[] {
    const { type, children } = node
    if (type === 'comment' || !node.isNamed) return []
    if (SIMPLE.test(type) || (type === 'test_command' && children[0]?.type === '['))
      return this.#command(node, trailing)
    if (type === 'redirected_statement') {
      const body = node.childForFieldName('body')
      const redirects = [...children.filter(isRedirect), ...trailing]
      if (children.some((child) => child.isError)) this.understood = false
      return body ? this.steps(body, redirects) : this.#command(undefined, redirects)
    }
    if (type === 'list' || type === 'pipeline' || type === 'negated_command')
      return this.#sequence(children, trailing)
    if (isRedirect(node)) return this.#command(undefined, [node, ...trailing])
    return [...this.#compound(node), ...(trailing.length ? this.#command(undefined, trailing) : [])]
  }

  #compound(node: Node): Step[] {
    if (node.type === 'subshell') return [{ kind: 'subshell', steps: this.#sequence(node.children) }]
    if (node.type === 'for_statement') return this.#loop(node)
    if (node.type === 'function_definition') {
      const [name, ...rest] = node.namedChildren
      // A function that calls itself may be a fork bomb.
      if (node.descendantsOfType('command_name').some(({ text }) => text === name?.text))
        this.understood = false
      return [{ kind: 'subshell', steps: this.#sequence(rest) }]
    }
    if (node.isError || COMPOUND.test(node.type)) return this.#sequence(node.children)
    // Anything else, such as `[[ … ]]`, runs no program, but may hold substitutions.
    return [this.#read((reader) => void reader.text(node.startIndex, node.endIndex))]
  }

  #sequence(nodes: Node[], trailing: Node[] = []): Step[] {
    const last = nodes.findLast((node) => node.isNamed && node.type !== 'comment')
    let joined = true
    return nodes.flatMap((node) => {
      if (!node.isNamed || node.type === 'comment') {
        if (node.type === '|' || node.type === '|&') this.#piped = true
        joined ||= this.#piped || node.type === '&&'
        return []
      }
      const gap: Step[] = joined ? [] : [{ kind: 'regardless' }]
      joined = false
      return [...gap, ...this.steps(node, node === last ? trailing : [])]
    })
  }

  #loop(node: Node): Step[] {
    const [variable, body] = [node.childForFieldName('variable')?.text ?? '', node.childForFieldName('body')]
    const given = node.childrenForFieldName('value')
    let values: string[] = []
    const list = this.#read((reader) => {
      values = given.length ? reader.words(given[0]?.startIndex ?? 0, given.at(-1)?.endIndex ?? 0) : []
    })
    const outer = this.#around
    const names = new Set(outer.names)
    const reassigned =
      /^\w+$/.test(variable) && new RegExp(`\\b(?:${variable}\\+?=|read\\b)`).test(body?.text ?? '')
    const isPlainName = (value: string) => !/^[-+]|[\s;&|`$]/.test(value) && !mayBeOption(value)
    if (values.length && !reassigned && values.every(isPlainName)) names.add(variable)
    else names.delete(variable)
    this.#around = { ...outer, names }
    const steps = body ? this.steps(body) : []
    this.#around = outer
    return [list, ...steps]
  }

  #read(fill: (reader: WordReader, command: SimpleCommand) => void): SimpleCommand {
    const reader = new WordReader(this.#around)
    const { names } = this.#around
    const command: SimpleCommand = {
      kind: 'command',
      words: [],
      redirects: [],
      piped: this.#piped,
      scripts: reader.scripts,
      names,
    }
    this.#piped = false
    fill(reader, command)
    this.understood &&= reader.understood
    return command
  }

  #command(node: Node | undefined, trailing: Node[]): Step[] {
    const after: Node[] = []
    const command = this.#read((reader, command) => {
      let at = node?.startIndex ?? 0
      for (const child of node?.children.filter((part) => isRedirect(part) || part.type === 'subshell') ??
        []) {
        command.words.push(...reader.words(at, child.startIndex))
        if (isRedirect(child)) this.#redirect(child, reader, command, after)
        else after.push(child)
        at = child.endIndex
      }
      if (node) command.words.push(...reader.words(at, node.endIndex))
      for (const redirect of trailing) this.#redirect(redirect, reader, command, after)
    })
    return [command, ...this.#sequence(after)]
  }

  #redirect(node: Node, reader: WordReader, command: SimpleCommand, after: Node[]): void {
    if (node.type === 'heredoc_redirect') return this.#hereDocument(node, reader, command, after)
    const operator = node.children.find((child) => !child.isNamed)
    const type = operator?.type ?? ''
    const words = reader.words(operator?.endIndex ?? node.startIndex, node.endIndex)
    const target = type.endsWith('-') ? undefined : words.shift()
    command.words.push(...words)
    if (target === undefined || (type.endsWith('&') && /^(?:\d+-?|-)$/.test(target))) return
    if (type === '<<<') command.input = target
    else command.redirects.push({ path: target, writes: type.includes('>') })
  }

  /** The grammar puts the rest of the line, pipes and lists too, inside the here-document's node. */
  #hereDocument(node: Node, reader: WordReader, command: SimpleCommand, after: Node[]): void {
    const part = (type: string) => node.children.find((child) => child.type === type)
    const [start, body, end] = ['heredoc_start', 'heredoc_body', 'heredoc_end'].map(part)
    for (const [index, child] of node.children.entries()) {
      if (isRedirect(child)) this.#redirect(child, reader, command, after)
      else if (node.fieldNameForChild(index) === 'argument')
        command.words.push(...reader.words(child.startIndex, child.endIndex))
      else if (!/^heredoc_|^file_descriptor$/.test(child.type)) after.push(child)
    }
    if (!start || !end) return void (this.understood = false)
    const { source } = this.#around
    const first = source.lastIndexOf('\n', (body ?? end).startIndex - 1) + 1
    const lines = source.slice(first, end.endIndex).split('\n')
    // The grammar also ends one at a line that is indented, or that only starts with the delimiter.
    const delimiter = start.text.replace(/['"\\]/g, '')
    const ending = lines.findIndex((line) => (part('<<-') ? line.replace(/^\t+/, '') : line) === delimiter)
    if (ending !== lines.length - 1 || /[^\n]/.test(source.charAt(end.endIndex))) this.understood = false
    command.input =
      delimiter === start.text ? reader.text(first, end.startIndex) : source.slice(first, end.startIndex)
  }
}

export async function parseScript(text: string, names: ReadonlySet<string> = new Set()): Promise<Script> {
  const steps = readPlainLine(text, names)
  return steps ? { steps, understood: true } : parseWithGrammar(text, names)
}

export function parseWithGrammar(text: string, names: ReadonlySet<string>): Promise<Script> {
  return withTree(text, (root, source) => {
    const substitutions = root.descendantsOfType(['command_substitution', 'process_substitution'])
    const ends = new Map(
      substitutions.map((node) => [node.startIndex + node.text.search(/[(`]/), node.endIndex]),
    )
    const reader = new ScriptReader({ source, ends, names })
    const steps = reader.steps(root)
    // To bash, a `#` after a carriage return or an escaped space is part of a word, and the line goes on.
    const falseComment = root
      .descendantsOfType('comment')
      .some(
        ({ startIndex: at }) =>
          at > 0 && !/(?:^|[^\\])[ \t\n;&|()]$/.test(source.slice(Math.max(0, at - 2), at)),
      )
    return { steps, understood: reader.understood && !root.hasError && !falseComment }
  })
}
