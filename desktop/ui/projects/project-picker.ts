import { createSignal, useContext } from 'solid-js'
import { toastError } from '../kit/index.ts'
import { api, call, projectApi } from '../lib/api.ts'
import { focusSoon } from '../lib/focus.ts'
import { selectProject } from '../lib/navigation.ts'
import { AppData } from '../shell/app-data.ts'

/**
 * Opens a project through the system's folder picker, or in a browser through our own. With `moved`, the id of a
 * project whose folder is missing, the chosen folder takes that project's place.
 */
export function createProjectPicker(moved?: () => string) {
  const data = useContext(AppData)
  const [browsing, setBrowsing] = createSignal(false)

  async function open(path: string) {
    const project = await (moved
      ? call(projectApi.$put({ param: { projectId: moved() }, json: { path } }))
      : call(api.projects.$post({ json: { path } })))
    await data.projects.reload()
    selectProject(project.id)
    focusSoon('[data-composer], .model-form input:checked')
  }

  async function pickNatively() {
    const { path } = await call(api.folders.pick.$post())
    if (path) await open(path)
  }

  function choose() {
    if (data.app.data()?.shell === 'electron') pickNatively().catch(toastError)
    else setBrowsing(true)
  }

  return { choose, open, browsing, close: () => setBrowsing(false) }
}
