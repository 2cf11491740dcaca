import { browserActionsTool } from './browser-actions.ts'
import { browserClickTool } from './browser-click.ts'
import { browserConsoleTool } from './browser-console.ts'
import { browserNavigateTool } from './browser-navigate.ts'
import { browserPressKeyTool } from './browser-press-key.ts'
import { browserScreenshotTool } from './browser-screenshot.ts'
import { browserSelectTool } from './browser-select.ts'
import { browserSnapshotTool } from './browser-snapshot.ts'
import { browserTypeTool } from './browser-type.ts'
import { createFileTool } from './create-file.ts'
import { deleteFileTool } from './delete-file.ts'
import { editFileTool } from './edit-file.ts'
import { fetchUrlTool } from './fetch-url.ts'
import { getDiagnosticsTool } from './get-diagnostics.ts'
import { gitRemoteTool } from './git-remote.ts'
import { globTool } from './glob.ts'
import { listDirectoryTool } from './list-directory.ts'
import { listEnvNamesTool } from './list-env-names.ts'
import { moveFileTool } from './move-file.ts'
import { provisionAuthTool } from './provision-auth.ts'
import { readDevServerLogsTool } from './read-dev-server-logs.ts'
import { readFileTool } from './read-file.ts'
import { readProcessLogsTool } from './read-process-logs.ts'
import { reportTestResultTool } from './report-test-result.ts'
import { requestCredentialsTool } from './request-credentials.ts'
import { runCommandTool } from './run-command.ts'
import { searchFilesTool } from './search-files.ts'
import { startDevServerTool } from './start-dev-server.ts'
import { startProcessTool } from './start-process.ts'
import { stopDevServerTool } from './stop-dev-server.ts'
import { stopProcessTool } from './stop-process.ts'
import type { Tool } from './tool.ts'
import { updateTodosTool } from './update-todos.ts'
import { useCredentialsTool } from './use-credentials.ts'
import { writeFileTool } from './write-file.ts'

/** The order is fixed, so that providers can cache the start of every request. */
export const TOOLS: Tool[] = [
  readFileTool,
  listDirectoryTool,
  searchFilesTool,
  globTool,
  writeFileTool,
  createFileTool,
  editFileTool,
  deleteFileTool,
  moveFileTool,
  listEnvNamesTool,
  requestCredentialsTool,
  useCredentialsTool,
  provisionAuthTool,
  runCommandTool,
  gitRemoteTool,
  getDiagnosticsTool,
  startDevServerTool,
  stopDevServerTool,
  readDevServerLogsTool,
  startProcessTool,
  stopProcessTool,
  readProcessLogsTool,
  browserNavigateTool,
  browserSnapshotTool,
  browserActionsTool,
  browserClickTool,
  browserTypeTool,
  browserSelectTool,
  browserPressKeyTool,
  browserConsoleTool,
  browserScreenshotTool,
  reportTestResultTool,
  fetchUrlTool,
  updateTodosTool,
]
