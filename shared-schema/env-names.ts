// No zod here: the page imports this too.

export const BROWSER_PREFIX = /^(?:VITE|NEXT_PUBLIC|NUXT_PUBLIC|EXPO_PUBLIC|REACT_APP|VUE_APP|GATSBY|PUBLIC)_/

/** Whether a bundler puts this name's value into the page. */
export const shipsToBrowser = (name: string): boolean => BROWSER_PREFIX.test(name)

/** What a dotenv loader takes for a name. */
export const DOTENV_NAME = /^[\w.-]{1,200}$/

/** Of a card that the user opens, by pasting a whole `.env` for example. */
export const MAX_USER_FIELDS = 200
