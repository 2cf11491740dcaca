import { enableCompileCache } from 'node:module'

// For scripts that tests start: without the cache, each would strip the core's types and compile it again.
enableCompileCache()
export const { Cofre } = await import('../../desktop/core/cofre.ts')
