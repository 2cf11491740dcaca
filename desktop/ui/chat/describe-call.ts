import {
  Camera,
  ClipboardCheck,
  FileInput,
  FilePen,
  FilePlus,
  FileSearch,
  FileText,
  Flame,
  Folder,
  GitBranch,
  Globe,
  HandCoins,
  type IconNode,
  Keyboard,
  KeyRound,
  MousePointerClick,
  ListChecks,
  Play,
  Plug,
  Telescope,
  ScrollText,
  Search,
  Square,
  Stethoscope,
  Terminal,
  Trash,
  Wrench,
} from 'lucide'
import type { Localized } from '../../../shared-schema/text.ts'
import type { Preview } from '../../../shared-schema/tool-view.ts'
import { t } from '../lib/language.ts'

const MAX_SUBJECT = 200
const MAX_PATH = 56
const PATHS = ['path', 'from', 'to']

/** A tool's icon, its name in each language, and the arguments that say what it acts on. */
const TOOLS = new Map<string, [IconNode, string, string, ...string[]]>([
  ['read_file', [FileText, 'Read', 'Ler', 'path']],
  ['list_directory', [Folder, 'List', 'Listar', 'path']],
  ['search_files', [Search, 'Search', 'Buscar', 'pattern']],
  ['glob', [FileSearch, 'Find files', 'Localizar arquivos', 'pattern']],
  ['write_file', [FilePen, 'Write', 'Gravar', 'path']],
  ['create_file', [FilePlus, 'Create', 'Criar', 'path']],
  ['edit_file', [FilePen, 'Edit', 'Editar', 'path']],
  ['delete_file', [Trash, 'Delete', 'Excluir', 'path']],
  ['move_file', [FileInput, 'Move', 'Mover', 'from', 'to']],
  ['list_env_names', [KeyRound, 'List the names in .env', 'Listar os nomes do .env']],
  ['request_credentials', [KeyRound, 'Ask for credentials', 'Pedir credenciais', 'serviceName']],
  ['use_credentials', [HandCoins, 'Borrow credentials', 'Pedir credenciais emprestadas', 'names']],
  ['provision_auth', [Flame, 'Set up Firebase auth', 'Configurar a autenticação do Firebase']],
  ['run_command', [Terminal, 'Run', 'Executar', 'command']],
  ['git_remote', [GitBranch, 'Git with your login', 'Git com o seu login', 'action', 'remote', 'branch']],
  ['get_diagnostics', [Stethoscope, 'Check for errors', 'Verificar erros']],
  ['start_dev_server', [Play, 'Start the dev server', 'Iniciar o servidor de desenvolvimento', 'command']],
  ['stop_dev_server', [Square, 'Stop the dev server', 'Parar o servidor de desenvolvimento']],
  ['read_dev_server_logs', [ScrollText, 'Read the dev server’s logs', 'Ler os logs do servidor']],
  ['start_process', [Play, 'Start in the background', 'Iniciar em segundo plano', 'name', 'command']],
  ['stop_process', [Square, 'Stop the process', 'Parar o processo', 'name']],
  ['read_process_logs', [ScrollText, 'Read process logs', 'Ler os logs de processo', 'name']],
  ['browser_navigate', [Globe, 'Open', 'Abrir', 'url']],
  ['browser_snapshot', [Globe, 'Read the page', 'Ler a página']],
  ['browser_actions', [MousePointerClick, 'On the page', 'Na página']],
  ['browser_click', [MousePointerClick, 'Click', 'Clicar', 'ref']],
  ['browser_type', [Keyboard, 'Type', 'Digitar', 'text']],
  ['browser_select', [MousePointerClick, 'Choose', 'Escolher', 'ref']],
  ['browser_press_key', [Keyboard, 'Press', 'Pressionar', 'key']],
  ['browser_console', [ScrollText, 'Read the page’s console', 'Ler o console da página']],
  ['browser_screenshot', [Camera, 'Take a screenshot', 'Capturar a tela']],
  ['fetch_url', [Globe, 'Fetch', 'Buscar', 'url']],
  ['update_todos', [ListChecks, 'To-do list', 'Lista de tarefas']],
  ['explore', [Telescope, 'Explore', 'Explorar', 'task']],
  ['find_mcp_tools', [Plug, 'Find MCP tools', 'Localizar ferramentas MCP', 'query']],
  ['report_test_result', [ClipboardCheck, 'Report the test', 'Relatar o teste']],
])

/** A model's arguments can be anything. */
export function argument(args: unknown, name: string): string | undefined {
  const value = (args as Record<string, unknown> | null | undefined)?.[name]
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value.join(', ')
  return typeof value === 'string' ? value : undefined
}

/** A line is cut at its end, which of a path is the part that matters. */
function shortened(path: string): string {
  const parts = path.split('/')
  return path.length > MAX_PATH && parts.length > 3 ? `${parts[0]}/…/${parts.at(-1)}` : path
}

/** A call in one line. A browser call is worded as its prompt was, which names the element and not its ref. */
export function describeCall(
  tool: string,
  args: unknown,
  asked?: Preview,
): { icon: IconNode; label: Localized; subject: string } {
  const [, server, name] = /^mcp__(.+?)__(.+)$/.exec(tool) ?? []
  if (server && name) return { icon: Plug, label: { en: server, pt: server }, subject: name }
  const known = TOOLS.get(tool)
  const [icon, en, pt, ...names] = known ?? [Wrench, 'Unknown tool', 'Ferramenta desconhecida']
  const parts = names.flatMap((name) => {
    const value = argument(args, name)
    return value && PATHS.includes(name) ? shortened(value) : (value ?? [])
  })
  const prompt = tool.startsWith('browser_') && asked?.kind === 'action' && t(asked.summary)
  const subject = prompt
    ? prompt.replace(new RegExp(`^${t({ en, pt })} `), '')
    : known
      ? parts.join(' → ')
      : tool
  const start = subject.slice(0, MAX_SUBJECT).split('\n')[0]!
  return { icon, label: { en, pt }, subject: start === subject ? subject : `${start}…` }
}
