import { messageOf } from '../../base/errors.ts'

const OBSTACLES =
  /element is not (?:visible|enabled|editable|stable)|intercepts pointer events|did not find some options/

/** Playwright's messages quote the page in cut pieces, which the scrubber would miss: keep only the cause. */
export function plainError(error: unknown): Error {
  const message = messageOf(error)
  const cause = (message.split('\n')[0] ?? '').replace(/^\w+\.\w+: (?:Error: )?/, '').replace(/<.*….*/, '')
  if (/no usable sandbox|sandboxing failed/i.test(message)) {
    return new Error(
      'The browser cannot start its own sandbox here. Ask the user to install it from a system package.',
    )
  }
  const obstacle = OBSTACLES.exec(message)?.[0].replace(/^intercepts/, 'another element intercepts')
  return new Error(obstacle ? `${cause} Cause: ${obstacle}.` : cause)
}
