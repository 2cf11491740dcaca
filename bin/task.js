// The npm scripts. Each does its own set-up first, so it works on a fresh clone.
import { spawnSync } from 'node:child_process'
import { install, prepareCheckout } from './checkout.js'
import { mendGlobalGitInstall } from './git-install.js'
import { findNode } from './node.js'
import { withNode } from './programs.js'
import { relaunch } from './relaunch.cjs'
import { fetchRuff } from './ruff.js'
import { refuseWindows, root } from './runtime.cjs'
import { aptOffers, ensureSystemPackages } from './system-packages.js'

function run(node, [program, ...args]) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', env: withNode(node) })
  if (error) throw error
  process.exitCode = status ?? 1
}

const tasks = {
  build: prepareCheckout,

  prepare(node) {
    prepareCheckout(node)
    mendGlobalGitInstall()
  },

  async start(node, args) {
    prepareCheckout(node)
    // Without these the app still opens, and says what it cannot do.
    await ensureSystemPackages(['git', 'bubblewrap'])
    // npm runs scripts in the checkout, but a folder named after `npm start` is relative to the user's.
    process.chdir(process.env.INIT_CWD ?? root)
    await relaunch(args)
  },

  /** A program that drives the built product: the tests, the benchmarks, the screenshots. */
  async drive(node, command) {
    const tools = ['git', 'git-lfs', 'bubblewrap', 'socat', 'chromium', 'curl', 'python3', 'openssl', 'mypy']
    const databases = ['postgresql', 'redis-server', 'mariadb-server']
    if (!(await ensureSystemPackages([...tools, ...databases]))) process.exit(1)
    // Pages take a third of the processor time in it. Where it is not to be had, tests use Chromium itself.
    await ensureSystemPackages(['chromium-headless-shell'].filter(aptOffers))
    fetchRuff()
    prepareCheckout(node)
    run(node, command)
  },

  /** A tool that needs only the dependencies. */
  tool(node, command) {
    install(node)
    run(node, command)
  },
}

refuseWindows()
const [name, ...args] = process.argv.slice(2)
try {
  await tasks[name](findNode(), args)
} catch (error) {
  console.error(`cofre: ${error.message}`)
  process.exitCode = 1
}
