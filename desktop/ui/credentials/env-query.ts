import { onSettled } from 'solid-js'
import type { DotenvFile, SecretFile } from '../../../shared-schema/credentials.ts'
import { call, projectApi } from '../lib/api.ts'
import { createQuery } from '../lib/query.ts'

/** The names in a project's dotenv files, kept up to date. */
export function createEnvQuery(projectId: () => string) {
  const env = createQuery(() => call(projectApi.env.$get({ param: { projectId: projectId() } })), ['env'])
  // `.env` is often edited in another window.
  onSettled(() => {
    window.addEventListener('focus', env.reload)
    return () => window.removeEventListener('focus', env.reload)
  })
  return env
}

/** The files with secrets that are not listed name by name. */
export const otherSecretFiles = (env?: { files: DotenvFile[]; secretFiles: SecretFile[] }): SecretFile[] =>
  env?.secretFiles.filter(
    ({ path }) => !env.files.some((file) => file.path === path && file.variables.length),
  ) ?? []
