// The build runs this module and bundles its value, so that no start converts every schema again.
import { TOOLS } from './all.ts'
import { specOf } from './spec.ts'

export const SPECS = Object.fromEntries(TOOLS.map((tool) => [tool.name, specOf(tool)]))
