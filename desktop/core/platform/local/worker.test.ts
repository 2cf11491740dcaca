import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { convertV4MiniflareOptions, Miniflare } from 'miniflare'
import { expect, onTestFinished, test } from 'vitest'
import { workspace } from '../../../../test/support/workspace.ts'
import { packageRoot } from '../../base/installation.ts'
import { migrate } from './migrate.ts'
import { COMPATIBILITY, JOB_MINUTES } from './worker.ts'

test('the local worker has the runtime and the schedule of the deployed one', () => {
  const deployed = readFileSync(join(packageRoot, 'wrangler.toml'), 'utf8')
  expect(deployed).toContain(`compatibility_date = "${COMPATIBILITY.compatibilityDate}"`)
  expect(deployed).toContain(`compatibility_flags = ${JSON.stringify(COMPATIBILITY.compatibilityFlags)}`)
  expect(deployed).toContain(`crons = ["*/${JOB_MINUTES} * * * *"]`)
})

test('each migration runs once, whole or not at all', async () => {
  const options = { cf: false, modules: true, script: 'export default {}', d1Databases: ['DB'] }
  const runtime = new Miniflare(convertV4MiniflareOptions(options))
  onTestFinished(() => runtime.dispose())
  const database = await runtime.getD1Database('DB')
  const rows = async () => (await database.prepare('SELECT n FROM t').raw()).flat()

  const space = workspace({ '1.sql': 'CREATE TABLE t (n);\r\n\r\nINSERT INTO t VALUES (1);\r\n' })
  await migrate(database, space.project)
  space.write('2.sql', 'INSERT INTO t VALUES (2);\n\nINSERT INTO missing VALUES (3);')
  await expect(migrate(database, space.project)).rejects.toThrow('no such table')
  expect(await rows()).toEqual([1])

  space.write('2.sql', 'INSERT INTO t VALUES (2);')
  await migrate(database, space.project)
  await migrate(database, space.project)
  expect(await rows()).toEqual([1, 2])
  await expect(migrate(database, workspace().project)).rejects.toThrow('newer Cofre')
})
