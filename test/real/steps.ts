// A step is expected to succeed, with no `forced` prompt and no note from Cofre, unless its options say otherwise:
//   shows: RegExp   its output must match
//   fails: true     it must fail, as it would with no sandbox or before a loan
//   note: RegExp    Cofre must add this for the model
//   notice: RegExp  Cofre must tell the user this
//   forced: true    it is meant to prompt even under "Approve all"

/** A command in the user's own terminal, with the real `.env`. */
export const user = (command, options) => ({ command, ...options })

export const call = (tool, args = {}, options) => ({ tool, args, ...options })

export const agent = (command, options) => call('run_command', { command, timeoutSeconds: 900 }, options)

export const write = (path, content) => call('write_file', { path, content })

export const edit = (path, oldText, newText) => call('edit_file', { path, oldText, newText })

export const borrow = (...names) => call('use_credentials', { names }, { forced: true })

export const push = () => call('git_remote', { action: 'push' }, { forced: true })

/** Files that the user saves in an editor. */
export const save = (files) => ({ files })

export function describeStep({ tool, args, command, files }) {
  if (!tool) return `user: ${command?.split('\n')[0] ?? `saves ${Object.keys(files).join(', ')}`}`
  const subject = args.command ?? args.path ?? args.names?.join(' ') ?? args.action ?? ''
  return `agent: ${tool === 'run_command' ? '' : `${tool} `}${subject.split('\n')[0]}`
}
