import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import { type Host, projectId } from './host.ts'

export const describeProject = (path: string) => ({
  id: projectId(path),
  name: basename(path) || path,
  path,
  missing: !existsSync(path),
})

export const recentProjects = (host: Host) => host.settings.read().projects.map(describeProject)

function changeProjects(host: Host, change: (paths: string[]) => string[]): void {
  host.settings.update((settings) => ({ ...settings, projects: change(settings.projects) }))
  host.events.emit({ type: 'changed', topic: 'projects' })
}

export function rememberProject(host: Host, root: string): void {
  changeProjects(host, (paths) => [root, ...paths.filter((path) => path !== root)])
}

/** Takes a project off the list. Its files and sessions stay. */
export function forgetProject(host: Host, id: string): void {
  changeProjects(host, (paths) => paths.filter((path) => projectId(path) !== id))
}
