export const strings = {
  openProject: { en: 'Open a project', pt: 'Abrir um projeto' },
  openProjectHelp: {
    en: 'Browse to its folder, or type or paste the path.',
    pt: 'Navegue até a pasta, ou digite ou cole o caminho.',
  },
  openThisFolder: { en: 'Open this folder', pt: 'Abrir esta pasta' },
  folderPath: { en: 'Folder path', pt: 'Caminho da pasta' },
  parentFolder: { en: 'Up one folder', pt: 'Subir uma pasta' },
  folders: { en: 'Folders', pt: 'Pastas' },
  noFolders: { en: 'No folders inside this one', pt: 'Não há pastas dentro desta' },
  noSuchFolder: { en: 'No folder can be read at this path', pt: 'Nenhuma pasta pode ser lida neste caminho' },
  missing: { en: 'This folder is gone', pt: 'Esta pasta não foi encontrada' },
  missingHelp: (path: string) => ({
    en: `Nothing is at ${path}. It may have been moved, or be on a disk that is not connected. The folder that you find gets this project’s sessions, checkpoints and permissions.`,
    pt: `Não há nada em ${path}. Ela pode ter sido movida ou estar em um disco desconectado. A pasta que você localizar recebe as sessões, os pontos de restauração e as permissões deste projeto.`,
  }),
  findFolder: { en: 'Find the folder', pt: 'Localizar a pasta' },
  forget: { en: 'Remove from the list', pt: 'Remover da lista' },
  forgetTitle: (name: string) => ({ en: `Remove ${name} from the list?`, pt: `Remover ${name} da lista?` }),
  forgetHelp: {
    en: 'Its files and sessions stay, and are back when you open the folder again. Whatever is running in it stops.',
    pt: 'Os arquivos e as sessões continuam onde estão e voltam quando você abrir a pasta de novo. O que estiver em execução nele é interrompido.',
  },
}
