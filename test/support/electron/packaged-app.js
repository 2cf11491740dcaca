// Runs the built Electron shell on Node, as the packaged app runs it, for machines with no Electron binary.
import { registerHooks } from 'node:module'

const fake = new URL('fake-electron.js', import.meta.url).href
registerHooks({
  resolve: (specifier, context, next) => next(specifier === 'electron' ? fake : specifier, context),
})

// With the `runAsNode` fuse off, the app's own program cannot run a script.
process.env.COFRE_NODE = process.execPath
process.execPath = '/usr/bin/false'
Object.defineProperty(process.versions, 'electron', { value: '45.0.0' })

await import('../../../dist/electron/main.js')
