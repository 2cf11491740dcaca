/** The reason that work is aborted with when Cofre quits, as against the user's Stop. */
export const CLOSING = new Error(
  'Cofre was closed before this call ended. It may or may not have taken effect: check before repeating it.',
)
