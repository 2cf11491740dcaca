import { arch, platform, release } from 'node:os'
import { join } from 'node:path'
import { fenced } from './base/fenced.ts'
import type { Host } from './base/host.ts'
import { version } from './base/installation.ts'
import { Log } from './base/log.ts'
import { modelStatus } from './models/choice.ts'
import { localFolder, LOG } from './platform/local/protocol.ts'
import type { ProjectSecrets } from './secrets/project-secrets.ts'
import { formatSession } from './sessions/export.ts'
import type { Workbench } from './workbench/workbench.ts'

const LOG_LINES = 200

interface ReportParts {
  host: Host
  secrets: ProjectSecrets
  workbench: Workbench
}

export async function exportSession(
  project: ReportParts,
  session: { id: string; dir: string },
  format: 'md' | 'json',
): Promise<string> {
  // Reading the model's key teaches it to the scrubber.
  await modelStatus(project.host)
  return formatSession(project.secrets, session, format)
}

/** What a maintainer needs, as one Markdown file that the user reads before saving. */
export async function issueReport(
  project: ReportParts,
  session: { id: string; dir: string },
): Promise<string> {
  const transcript = await exportSession(project, session, 'md')
  const { choice } = await modelStatus(project.host)
  const facts = [
    `Cofre ${version}`,
    `Node ${process.versions.node}${process.versions.electron ? `, Electron ${process.versions.electron}` : ''}`,
    `${platform()} ${release()} ${arch()}`,
    `Model: ${choice ? `${choice.model} (${choice.provider})` : 'none'}`,
  ]
  const processes = [...(await project.workbench.processes()).all]
  const logs = {
    "Cofre's log": project.host.log.tail(LOG_LINES),
    'Dev server log': (await project.workbench.devServer()).log.tail(LOG_LINES),
    ...Object.fromEntries(processes.map(([name, { log }]) => [`Log of ${name}`, log.tail(LOG_LINES)])),
    'Local platform log': new Log(join(localFolder(project.host.home), LOG)).tail(LOG_LINES),
  }
  const head = [
    '# Cofre issue report',
    '## Versions',
    facts.map((fact) => `- ${fact}`).join('\n'),
    ...Object.entries(logs).flatMap(([name, text]) => (text.trim() ? [`## ${name}`, fenced(text)] : [])),
  ]
  return `${project.secrets.scrubber.scrub(head.join('\n\n'))}\n\n${transcript}`
}
