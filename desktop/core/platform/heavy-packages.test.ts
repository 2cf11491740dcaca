import { execFileSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { lockFor } from '../../../scripts/lock-for.ts'
import { startServer } from '../../../test/support/platform.ts'
import { workspace } from '../../../test/support/workspace.ts'
import { packageRoot } from '../base/installation.ts'
import { cachedPackage, heavyPackage } from './heavy-packages.ts'

const SAMPLE = { name: 'sample', version: '1.2.3', scripts: { postinstall: 'echo > ran' } }

/** A registry of these packages. The install script of the usual one would leave a file behind. */
async function registry(manifests = [SAMPLE]) {
  const space = workspace()
  const tarballs = manifests.map((manifest) => {
    space.write('package/package.json', JSON.stringify(manifest))
    return execFileSync('tar', ['-cz', 'package'], { cwd: space.project })
  })
  const server = await startServer(({ url }, response) => {
    if (url.endsWith('.tgz')) return response.end(tarballs[Number.parseInt(url.slice(1))])
    const listed = manifests.map((manifest, at) => ({
      ...manifest,
      dist: { tarball: `${server.url}/${at}.tgz` },
    }))
    const versions = Object.fromEntries(
      listed.filter(({ name }) => url === `/${name}`).map((one) => [one.version, one]),
    )
    response
      .setHeader('content-type', 'application/json')
      .end(JSON.stringify({ name: url.slice(1), versions }))
  })
  const cache = join(space.root, 'cache folder')
  return {
    server,
    tarballs,
    cache,
    env: { ...space.env, COFRE_CACHE: cache, npm_config_registry: server.url },
  }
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
  expect(server.requests.filter(({ url }) => url === '/0.tgz')).toHaveLength(1)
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

test('a dependency comes at its locked version though a newer one is out, and only with its locked bytes', async () => {
  const needs = { dependencies: { helper: '^1.0.0' } }
  const helpers = ['1.0.0', '1.1.0'].map((version) => ({ name: 'helper', version }))
  const { env, tarballs } = await registry([{ name: 'sample', version: '1.2.3', ...needs }, ...helpers])
  function install(helperBytes) {
    const locked = (version, bytes) => ({
      version,
      dev: true,
      integrity: `sha512-${hash('sha512', bytes, 'base64')}`,
    })
    const packages = {
      'node_modules/sample': { ...locked('1.2.3', tarballs[0]), ...needs },
      'node_modules/sample/node_modules/helper': locked('1.0.0', helperBytes),
      'node_modules/helper': locked('1.1.0', tarballs[2]),
    }
    const lock = JSON.stringify(lockFor({ lockfileVersion: 3, packages }, 'sample'))
    return cachedPackage(
      'sample',
      '1.2.3',
      { env: { ...env, NODE_ENV: 'production', npm_config_fetch_retries: '0' } },
      lock,
    )
  }
  const folder = await install(tarballs[1])
  expect(JSON.parse(readFileSync(join(folder, 'node_modules/helper/package.json'))).version).toBe('1.0.0')
  expect(existsSync(join(folder, '../helper'))).toBe(false)
  await expect(install('other bytes')).rejects.toThrow('could not download')
})
