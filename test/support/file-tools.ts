import { admit, judge } from '../../desktop/core/permissions/gate.ts'

/** Calls tools through the gate with every prompt approved. What a tool throws is its `text`, with `failed`. */
export function toolsOf(space) {
  const { project } = space.open()
  const evidence = { refused: [], hidden: [], scrubbed: [] }
  const notices = []
  const context = {
    permissions: project.permissions,
    sessionGrants: new Set(),
    scrubber: project.secrets.scrubber,
    mode: () => ({ autoApproveDiffs: false, approveAll: false, plan: false }),
    ask: async () => ({ allow: true }),
    output: () => {},
    notify: ({ en }) => notices.push(en),
    record: (kind, names) => evidence[kind].push(...names),
  }
  async function call(name, given) {
    const tool = (await project.tools()).get(name)
    let verdict
    try {
      await project.secrets.refresh()
      const bound = tool.call(tool.schema.parse(given), {
        session: { id: 'test' },
        signal: new AbortController().signal,
      })
      const judged = await judge(bound, context)
      verdict = judged.ruling.verdict
      return {
        verdict,
        ...(await bound.run({ ...context, ...(await admit(bound, judged, context)) })),
      }
    } catch (error) {
      return { verdict, text: error.message, failed: true }
    }
  }
  return { call, evidence, notices, project }
}
