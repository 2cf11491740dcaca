import { type ContextMenuParams, Menu, type MenuItemConstructorOptions as Item } from 'electron'
import type { AppEvent } from '../../shared-schema/app-event.ts'
import type { Host } from '../core/base/host.ts'
import { inUsersLanguage } from './language.ts'

type Action = Extract<AppEvent, { type: 'menu' }>['action']

const line: Item = { type: 'separator' }

/** Electron's own labels for roles are English only. */
const role = (host: Host, name: Item['role'], en: string, pt: string): Item => ({
  role: name,
  label: inUsersLanguage(host, { en, pt }),
})

const clipboardItems = (host: Host): Item[] => [
  role(host, 'cut', 'Cut', 'Recortar'),
  role(host, 'copy', 'Copy', 'Copiar'),
  role(host, 'paste', 'Paste', 'Colar'),
  role(host, 'selectAll', 'Select All', 'Selecionar tudo'),
]

export function showEditMenu(host: Host, { isEditable, selectionText }: ContextMenuParams): void {
  const items = clipboardItems(host).filter((item) => isEditable || (selectionText && item.role === 'copy'))
  if (items.length) Menu.buildFromTemplate(items).popup()
}

export function setMenu(host: Host, showWindow: () => void): void {
  const menu = (en: string, pt: string, ...submenu: Item[]): Item => ({
    label: inUsersLanguage(host, { en, pt }),
    submenu,
  })
  const item = (action: Action, en: string, pt: string, accelerator?: string): Item => ({
    label: inUsersLanguage(host, { en, pt }),
    accelerator,
    click() {
      showWindow()
      host.events.emit({ type: 'menu', action })
    },
  })
  const settings = item('settings', 'Settings…', 'Configurações…', 'CmdOrCtrl+,')
  const about = role(host, 'about', 'About Cofre', 'Sobre o Cofre')
  const quit = role(host, 'quit', 'Quit Cofre', 'Sair do Cofre')
  const mac = process.platform === 'darwin'

  const template = [
    ...(mac
      ? [
          menu(
            'Cofre',
            'Cofre',
            about,
            line,
            settings,
            line,
            role(host, 'hide', 'Hide Cofre', 'Ocultar o Cofre'),
            quit,
          ),
        ]
      : []),
    menu(
      'File',
      'Arquivo',
      item('new-session', 'New Session', 'Nova sessão', 'CmdOrCtrl+N'),
      item('open-project', 'Open Project…', 'Abrir projeto…', 'CmdOrCtrl+O'),
      item('credentials', 'Credentials', 'Credenciais'),
      line,
      ...(mac ? [role(host, 'close', 'Close Window', 'Fechar janela')] : [settings, line, quit]),
    ),
    menu(
      'Edit',
      'Editar',
      role(host, 'undo', 'Undo', 'Desfazer'),
      role(host, 'redo', 'Redo', 'Refazer'),
      line,
      ...clipboardItems(host),
    ),
    menu(
      'View',
      'Exibir',
      role(host, 'zoomIn', 'Zoom In', 'Aumentar zoom'),
      role(host, 'zoomOut', 'Zoom Out', 'Diminuir zoom'),
      role(host, 'resetZoom', 'Actual Size', 'Tamanho real'),
      line,
      role(host, 'reload', 'Reload', 'Recarregar'),
      role(host, 'minimize', 'Minimize', 'Minimizar'),
      role(host, 'togglefullscreen', 'Full Screen', 'Tela cheia'),
    ),
    menu(
      'Help',
      'Ajuda',
      item('report-issue', 'Report an Issue…', 'Relatar um problema…'),
      ...(mac ? [] : [about]),
    ),
  ]
  Menu.setApplicationMenu(Menu.buildFromTemplate(template))
}
