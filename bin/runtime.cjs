const { existsSync } = require('node:fs')
const { dirname, join } = require('node:path')

const root = dirname(__dirname)

const [major, minor] = process.versions.node.split('.').map(Number)

/** wrangler, miniflare, vitest and firebase-admin need 22.19 or later. */
const isNewEnough = major >= 24 || (major === 22 && minor >= 19)

const isBuilt = () => existsSync(join(root, 'dist/cli/main.cjs'))

/** Cofre's paths, sandbox and tools are those of Unix, so on Windows it could not read one project file. */
function refuseWindows() {
  if (process.platform !== 'win32') return
  console.error(
    'cofre: Cofre does not run on Windows itself. Run `wsl --install` in PowerShell, then install and start ' +
      'Cofre in the WSL2 terminal, with your project in its Linux file system.',
  )
  process.exit(1)
}

/** A launcher that is killed cannot pass the signal on, but its end closes the pipe that it gave us. */
function endWithLauncher() {
  if (!process.env.COFRE_LAUNCHED) return
  delete process.env.COFRE_LAUNCHED
  const { Socket } = require('node:net')
  const end = () => process.kill(process.pid, 'SIGKILL')
  new Socket({ fd: 3, writable: false }).on('error', end).on('close', end).resume().unref()
}

module.exports = { root, isNewEnough, isBuilt, endWithLauncher, refuseWindows }
