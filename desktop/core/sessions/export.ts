import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { SESSION_FORMAT, type SessionEvent, SessionId } from '../../../shared-schema/session.ts'
import { inEnglish } from '../../../shared-schema/text.ts'
import { fenced } from '../base/fenced.ts'
import { namesIn } from '../base/folders.ts'
import type { Host } from '../base/host.ts'
import { recentProjects } from '../base/recent-projects.ts'
import type { ProjectSecrets } from '../secrets/project-secrets.ts'
import { scrubEvent } from '../secrets/scrub-event.ts'
import { validEvents } from './history.ts'
import { logPath, readLog } from './log-file.ts'
import { noSuchSession } from './sessions.ts'
import { titleOf } from './title.ts'
import { describeUserCommand } from './user-command.ts'

/** Finds a session by its id alone, in whichever project it is. */
export function findSession(host: Host, id: string): { dir: string; root: string | undefined } {
  const projects = join(host.home, 'projects')
  const candidates = SessionId.safeParse(id).success ? namesIn(projects) : []
  const dirIn = (project: string) => join(projects, project, 'sessions', id)
  const owner = candidates.find((project) => existsSync(logPath(dirIn(project))))
  if (!owner) throw noSuchSession(id)
  // The log names the folder where the session began, and the project may have moved since.
  const listed = recentProjects(host).find((project) => project.id === owner)
  return { dir: dirIn(owner), root: listed?.path ?? readLog(dirIn(owner)).header?.project }
}

/** The session, scrubbed again with the values that the project has today. */
export async function formatSession(
  secrets: ProjectSecrets,
  session: { id: string; dir: string },
  format: 'md' | 'json',
): Promise<string> {
  await secrets.refresh()
  const all = readLog(session.dir).events.map((event) => scrubEvent(secrets.scrubber, event))
  const title = titleOf(all)
  const events = validEvents(all)
  if (format === 'json') {
    return `${JSON.stringify({ version: SESSION_FORMAT, id: session.id, title, events }, inEnglish, 2)}\n`
  }
  return `${[`# ${title}`, ...events.flatMap(toMarkdown)].join('\n\n')}\n`
}

function toMarkdown(event: SessionEvent): string[] {
  switch (event.type) {
    case 'user':
      return ['## You', event.text, ...(event.images ?? []).map((file) => `> Image, not exported: ${file}`)]
    case 'text':
      return ['## Cofre', event.text]
    case 'tool_call':
      return [`### Call: ${event.tool}`, fenced(JSON.stringify(event.args ?? {}, null, 2), 'json')]
    case 'tool_result':
      return [`### Result of ${event.tool}: ${event.status}`, fenced(event.text)]
    case 'approval':
      return [
        `> Asked (${event.verdict}): ${event.reason.en}`,
        ...(event.preview.kind === 'action' ? [fenced(event.preview.summary.en)] : []),
      ]
    case 'credentials':
      return [`> Card for ${event.serviceName}: ${event.fields.map(({ id }) => id).join(', ')}`]
    case 'answered':
      return [`> Answer: ${event.outcome}`]
    case 'user_command':
      return event.status === 'running' ? [] : ['### Run by you', fenced(describeUserCommand(event))]
    case 'evidence':
      return [`> Kept from the model (${event.kind}): ${event.names.join(', ')}`]
    case 'notice':
    case 'error':
      return [`> ${event.message.en}`]
    case 'compaction':
      return ['### Summary of the above', event.summary]
    default:
      return []
  }
}
