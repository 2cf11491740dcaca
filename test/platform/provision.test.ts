import { cpSync, mkdirSync, readdirSync, renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { adminClient } from '../../desktop/core/platform/admin-client.ts'
import { provisionAuth } from '../../desktop/core/platform/provision.ts'
import { Me, ProvisionReply } from '../../shared-schema/platform.ts'
import { cofre, runAgent } from '../support/cli.ts'
import { envOf, sharedPlatform, startServer, webAuth } from '../support/platform.ts'
import { workspace } from '../support/workspace.ts'

const platform = sharedPlatform()
const NAMES = [...Object.keys(ProvisionReply.shape), 'VITE_FIREBASE_AUTH_EMULATOR_URL']
const CALL = { tool: 'provision_auth', args: { provider: 'gip' } }

const setUp = (space, ...flags) => cofre(space, ['auth', 'setup', ...flags], { env: platform.env })
const provision = (space, url = platform.url) =>
  provisionAuth(space.open({ COFRE_PLATFORM_URL: url }).project, { mayReplace: () => false })

/** Stands before the real worker, and lets `meddle` answer in place of its reply to a provisioning. */
const inFront = (meddle) =>
  startServer(async ({ url, method, headers, body }, response) => {
    const reply = await fetch(platform.url + url, {
      method,
      headers: { authorization: headers.authorization ?? '', 'content-type': 'application/json' },
      body: body || undefined,
    })
    const data = await reply.json()
    if (url === '/v1/provision-auth') return meddle(data, response)
    response.end(JSON.stringify(data))
  })

test('the web SDK signs a user up from the written .env, and a moved folder keeps its tenant', async () => {
  const space = workspace({ '.env': '# mine\nPORT=3000\n' })
  const { code, stdout } = await setUp(space)
  expect({ code, stdout }).toEqual({ code: 0, stdout: NAMES.map((name) => `${name}: written\n`).join('') })
  expect(Object.keys(envOf(space)).sort()).toEqual(['PORT', ...NAMES].sort())
  const user = await (await webAuth(space)).signUp('ana@example.com', 'correct horse')
  const { claims } = await user.getIdTokenResult()
  expect(claims.firebase.tenant).toBe(envOf(space).GIP_TENANT_ID)

  for (const providerId of ['google.com', 'github.com']) {
    const madeUp = await (await webAuth(space)).signInAs(providerId, { sub: providerId })
    expect(madeUp).toMatchObject({ tenantId: claims.firebase.tenant, providerData: [{ providerId }] })
  }

  const moved = workspace()
  renameSync(join(space.project, '.cofre'), join(moved.project, '.cofre'))
  await provision(moved)
  expect(envOf(moved).GIP_TENANT_ID).toBe(envOf(space).GIP_TENANT_ID)
})

test('first runs at the same moment agree on one tenant', async () => {
  const space = workspace()
  const results = await Promise.all([setUp(space), setUp(space), setUp(space)])
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0])
  const { projectId } = JSON.parse(space.read('.cofre/project.json'))
  const again = workspace({ '.cofre/project.json': `\uFEFF{"projectId": "${projectId}"}\r\n` })
  await provision(again)
  expect(envOf(again).GIP_TENANT_ID).toBe(envOf(space).GIP_TENANT_ID)
})

test('a lost reply does not cost a second tenant', async () => {
  const space = workspace()
  let lost
  const front = await inFront((data, response) => {
    lost = data
    response.destroy()
  })
  await expect(provision(space, front.url)).rejects.toThrow('Could not reach')
  await provision(space)
  expect(envOf(space).GIP_TENANT_ID).toBe(lost.GIP_TENANT_ID)
})

describe('values that are already set', () => {
  const MINE = 'VITE_FIREBASE_API_KEY=my-own\n'

  test('stay, on the command line, until --yes', async () => {
    const space = workspace({ '.env': MINE })
    const refused = await setUp(space)
    expect(refused.code).toBe(1)
    expect(refused.stderr).toMatch(/VITE_FIREBASE_API_KEY.*--yes/)
    expect(space.read('.env')).toBe(MINE)
    expect((await setUp(space, '--yes')).code).toBe(0)
    expect(envOf(space).VITE_FIREBASE_API_KEY).toBe(platform.config.apiKey)
  })

  test.for([
    ['a new project', {}],
    ['one whose tenant is elsewhere', { '.cofre/project.json': `{"projectId": "${crypto.randomUUID()}"}` }],
  ])('are asked about before a tenant is made for %s', async ([, files]) => {
    const space = workspace({ '.env': 'GIP_TENANT_ID=elsewhere\n', ...files })
    const admin = adminClient(space.open(platform.env).cofre.platform)
    const { quota } = await admin.me()
    expect(await provision(space)).toEqual({ saved: false, conflicts: ['GIP_TENANT_ID'] })
    expect((await admin.me()).quota).toEqual(quota)
  })

  test('are a forced prompt for the agent, even with --approve-all', async () => {
    const space = workspace({ '.env': MINE })
    const options = { flags: ['--approve-all'], env: platform.env }
    const declined = await runAgent(space, [CALL], { ...options, answer: () => ({ allow: false }) })
    expect(declined.of('approval')).toMatchObject([{ verdict: 'forced', tool: 'provision_auth' }])
    expect(space.read('.env')).toBe(MINE)
    await runAgent(space, [CALL], options)
    expect(envOf(space).VITE_FIREBASE_API_KEY).toBe(platform.config.apiKey)
  })
})

test('a copied folder is told that it shares its tenant, and can get its own', async () => {
  const original = workspace()
  await setUp(original)
  const copy = { ...workspace(), env: original.env }
  cpSync(original.project, copy.project, { recursive: true })
  expect((await setUp(copy)).stderr).toContain(
    `shares its tenant, and so its users, with ${original.project}`,
  )
  expect((await setUp(original)).stderr).not.toContain('shares')

  expect((await setUp(copy, '--own-tenant')).code).toBe(1)
  expect(copy.read('.cofre/project.json')).toBe(original.read('.cofre/project.json'))
  expect((await setUp(copy, '--own-tenant', '--yes')).stderr).not.toContain('shares')
  const own = envOf(copy).GIP_TENANT_ID
  expect(own).not.toBe(envOf(original).GIP_TENANT_ID)
  expect([(await setUp(copy)).code, envOf(copy).GIP_TENANT_ID]).toEqual([0, own])
})

test('the tool asks first, then tells the model the names and their use', async () => {
  const space = workspace()
  const { of, model } = await runAgent(space, [CALL], { env: platform.env })
  expect(of('approval')).toMatchObject([{ verdict: 'ask' }])
  const [result] = model.results()
  for (const name of NAMES) expect(result).toContain(`${name}: written`)
  expect(result).toContain('auth.tenantId = import.meta.env.VITE_FIREBASE_TENANT_ID')
  expect(result).toContain('firebase.tenant === GIP_TENANT_ID')
  expect(result).toMatch(/GoogleAuthProvider.*GithubAuthProvider.*admin approves/)
  expect(result).not.toContain('[secret')
  expect(model.received()).not.toContain(envOf(space).GIP_TENANT_ID)
})

describe('a hostile worker', () => {
  const json = (change) => (data, response) => response.end(JSON.stringify({ ...data, ...change }))
  const endless = (_data, response) => {
    const pump = () => response.write(' '.repeat(2 ** 20))
    response.on('drain', pump)
    pump()
  }
  const problem = { type: '', title: '', status: 502, detail: '\u001B[2Jgo away', requestId: 'r1' }
  const refuse = (code) => (_data, response) =>
    response.writeHead(502).end(JSON.stringify({ ...problem, code }))

  test('cannot plant another name', async () => {
    const space = workspace()
    const planted = { NODE_OPTIONS: '--inspect', VITE_FIREBASE_AUTH_EMULATOR_URL: 'http://example.test' }
    await provision(space, (await inFront(json(planted))).url)
    expect(Object.keys(envOf(space)).sort()).toEqual(NAMES.toSorted())
    expect(envOf(space).VITE_FIREBASE_AUTH_EMULATOR_URL).toBe(platform.config.emulatorUrl)
  })

  test.for([
    ['a line break in a value', json({ GCP_PROJECT_ID: 'a\nNODE_OPTIONS=x' }), 'GCP_PROJECT_ID'],
    ['a value that expands', json({ VITE_FIREBASE_API_KEY: '${DATABASE_URL}' }), 'VITE_FIREBASE_API_KEY'],
    ['a missing name', json({ GIP_TENANT_ID: undefined }), 'GIP_TENANT_ID'],
    [
      'a redirect',
      (_data, response) => response.writeHead(307, { location: '/elsewhere' }).end(),
      'redirect',
    ],
    [
      'a page',
      (_data, response) => response.writeHead(502).end('<html>'),
      'HTTP 502 with something that is not JSON',
    ],
    ['nothing', (_data, response) => response.end(), 'does not understand'],
    ['an endless reply', endless, 'too large'],
    ['a known problem', refuse('google-billing'), /billing account.*request r1/],
    [
      'a problem in the standard fields alone',
      (_data, response) => response.writeHead(429).end('{"title":"Too many requests"}'),
      'refused: Too many requests',
    ],
    ['an unknown problem', refuse('constructor'), 'refused:  [2Jgo away'],
  ])('that sends %s gets nothing written', async ([, meddle, cause]) => {
    const space = workspace()
    await expect(provision(space, (await inFront(meddle)).url)).rejects.toThrow(cause)
    expect(readdirSync(space.project)).toEqual([])
  })
})

describe('.cofre/project.json', () => {
  test.for([
    ['<<<<<<< HEAD', 'not JSON'],
    ['{"version": 1, "projectId": "../../x"}', 'projectId'],
    ['{"version": 2}', 'newer Cofre'],
  ])('is left alone when it holds %s', async ([content, cause]) => {
    const space = workspace({ '.cofre/project.json': content })
    await expect(provision(space)).rejects.toThrow(cause)
    expect(space.read('.cofre/project.json')).toBe(content)
    expect(readdirSync(space.project)).toEqual(['.cofre'])
  })

  test.for(['.cofre', '.cofre/project.json'])('is not written through a link at %s', async (path) => {
    const space = workspace()
    const toFile = path.endsWith('.json')
    if (toFile) mkdirSync(join(space.project, '.cofre'))
    symlinkSync(toFile ? join(space.home, 'file') : space.home, join(space.project, path))
    await expect(provision(space)).rejects.toThrow('is a link')
    expect(readdirSync(space.home)).toEqual([])
  })
})

test('only pages on this computer can use the emulator’s admin calls', async () => {
  const { emulatorUrl, projectId } = platform.config
  const listFrom = async (origin) => {
    const url = `${emulatorUrl}/identitytoolkit.googleapis.com/v2/projects/${projectId}/tenants`
    return (await fetch(url, { headers: { origin, authorization: 'Bearer owner' } })).status
  }
  expect(await listFrom('https://example.test')).toBe(403)
  expect(await listFrom('http://localhost:5173')).toBe(200)
})

test('whoever signs in to another process’s local platform is no longer its admin', async () => {
  const client = workspace().open(platform.env).cofre.platform
  const account = await client.account()
  expect(await client.request('/v1/me', Me)).toMatchObject({ admin: true })
  await expect(account.signUp({ email: 'caio@example.com', password: '123' })).rejects.toThrow('at least 6')
  await expect(account.signUp({ email: 'caio', password: '123456' })).rejects.toThrow('not an e-mail')
  await account.signUp({ email: 'caio@example.com', password: '123456' })
  await expect(account.signUp({ email: 'caio@example.com', password: '123456' })).rejects.toThrow('already')
  await expect(account.sendPasswordReset('nobody@example.com')).resolves.toBeUndefined()
  await platform.followLink('caio@example.com')
  expect(await client.request('/v1/me', Me)).toMatchObject({ email: 'caio@example.com', admin: false })
})
