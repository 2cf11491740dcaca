// How each agent is installed, set up and started, and what its tools are called.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const CHECKOUT = join(import.meta.dirname, '../../..')
/** Not the system's temp folder, where Codex will not put its sandbox helper. */
export const CACHE = join(CHECKOUT, '.cache/bench')

const OTHERS = { '@earendil-works/pi-coding-agent': '1.10.0', '@openai/codex': '0.177.3' }

function installed(program) {
  const path = join(CACHE, 'node_modules/.bin', program)
  if (existsSync(path)) return path
  console.error('Installing pi and Codex…')
  mkdirSync(CACHE, { recursive: true })
  writeFileSync(join(CACHE, 'package.json'), JSON.stringify({ dependencies: OTHERS }))
  execFileSync('npm', ['install', '--prefix=.', '--ignore-scripts', '--loglevel=error'], {
    cwd: CACHE,
    stdio: ['ignore', 2, 2],
  })
  return path
}

function put(folder, name, text) {
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, name), text)
}

const cofre = (env) => ({
  read: (path) => ({ tool: 'read_file', args: { path } }),
  command: (command) => ({ tool: 'run_command', args: { command } }),
  launch: (home, url) => ({
    args: [join(CHECKOUT, 'bin/cofre.cjs'), 'run', '--json', '--approve-all', 'Go'],
    env: { COFRE_HOME: join(home, 'cofre'), COFRE_MODEL_URL: url, COFRE_MODEL: 'scripted', ...env },
  }),
})

export const CONTENDERS = {
  Cofre: cofre({}),

  // The same wire format, but through the provider library, as pi's is.
  'Cofre named': cofre({ COFRE_PROVIDER: 'groq', COFRE_MODEL_KEY: 'none' }),

  pi: {
    read: (path) => ({ tool: 'read', args: { path } }),
    command: (command) => ({ tool: 'bash', args: { command } }),
    launch(home, baseUrl) {
      const bench = { baseUrl, api: 'openai-completions', apiKey: 'none', models: [{ id: 'scripted' }] }
      put(join(home, '.pi/agent'), 'models.json', JSON.stringify({ providers: { bench } }))
      return {
        args: [installed('pi'), '--print', '--provider', 'bench', '--model', 'scripted', 'Go'],
        env: { PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1', PI_TELEMETRY: '0' },
      }
    },
  },

  Codex: {
    // It has no tool that reads a file.
    read: (path) => ({ tool: 'exec_command', args: { cmd: `cat ${path}` } }),
    command: (cmd) => ({ tool: 'exec_command', args: { cmd } }),
    launch(home, url) {
      const config = [
        'model = "scripted"',
        'model_provider = "bench"',
        'check_for_update_on_startup = false',
        'analytics.enabled = false',
        'feedback.enabled = false',
        'features = { plugins = false, apps = false }',
        `model_providers.bench = { name = "bench", base_url = "${url}", wire_api = "responses" }`,
      ]
      put(join(home, '.codex'), 'config.toml', config.join('\n'))
      return { args: [installed('codex'), 'exec', '--sandbox', 'workspace-write', 'Go'], env: {} }
    },
  },
}
