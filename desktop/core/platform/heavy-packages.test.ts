import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startServer } from '../../../test/support/platform.ts'
import { workspace } from '../../../test/support/workspace.ts'
import { packageRoot } from '../base/installation.ts'
import { cachedPackage, heavyPackage } from './heavy-packages.ts'

/** A registry with one package, whose install script would leave a file behind. */
async function registry() {
  const manifest = { name: 'sample', version: '1.2.3', scripts: { postinstall: 'echo > ran' } }
  const space = workspace({ 'package/package.json': JSON.stringify(manifest) })
  const tarball = execFileSync('tar', ['-cz', 'package'], { cwd: space.project })
  const server = await startServer(({ url }, response) => {
    if (url === '/sample.tgz') return response.end(tarball)
    const versions = { '1.2.3': { ...manifest, dist: { tarball: `${server.url}/sample.tgz` } } }
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ name: 'sample', versions }))
  })
  const cache = join(space.root, 'cache folder')
  return { server, cache, env: { ...space.env, COFRE_CACHE: cache, npm_config_registry: server.url } }
}

test('a checkout uses its own copy, with no npm', async () => {
  expect(await heavyPackage('miniflare', { env: { PATH: '' } })).toBe(
    join(packageRoot, 'node_modules/miniflare'),
  )
})

test('installs once for all who ask, without install scripts', async () => {
  const { server, env } = await registry()
  const steps = []
  const ask = () => cachedPackage('sample', '1.2.3', { env, progress: (step) => steps.push(step.en) })
  const [folder, same] = await Promise.all([ask(), ask()])
  expect(same).toBe(folder)
  expect(readdirSync(folder)).toEqual(['package.json'])
  expect(steps[0]).toContain('Downloading sample 1.2.3')
  expect(server.requests.filter(({ url }) => url === '/sample.tgz')).toHaveLength(1)
  expect(await cachedPackage('sample', '1.2.3', { env: { ...env, PATH: '' } })).toBe(folder)
})

test('a failed install names the cause and leaves nothing', async () => {
  const { cache, env } = await registry()
  await expect(cachedPackage('sample', '9.9.9', { env })).rejects.toThrow(
    /could not download.*No matching version/s,
  )
  const noNpm = { ...env, PATH: cache }
  await expect(cachedPackage('sample', '1.2.3', { env: noNpm })).rejects.toThrow('needs npm')
  expect(existsSync(cache) && readdirSync(join(cache, 'packages'))).toEqual([])
})
