import { TOOLS } from './all.ts'
import type { Services } from './services.ts'
import { SPECS } from './specs.precomputed.ts'
import { bindTool, type BoundTool } from './tool.ts'

export { TOOLS }

export const toolsFor = (services: Services): BoundTool[] =>
  TOOLS.map((tool) => ({ ...bindTool(tool, services), spec: SPECS[tool.name] }))
