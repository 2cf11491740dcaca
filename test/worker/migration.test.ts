import { expect, onTestFinished, test } from 'vitest'
import released from '../fixtures/d1-0.1.0.json' with { type: 'json' }
import { startDeployedWorker } from '../support/deployed-worker.ts'

const insert = (table, row) => [
  `INSERT INTO ${table} (${Object.keys(row)}) VALUES (${Object.keys(row).map(() => '?')})`,
  ...Object.values(row),
]

test('rows that version 0.1.0 wrote survive the migrations, and their audit entries gain names', async () => {
  const worker = await startDeployedWorker({
    seed: Object.entries(released).flatMap(([table, rows]) => rows.map((row) => insert(table, row))),
  })
  onTestFinished(worker.close)
  for (const [table, rows] of Object.entries(released))
    expect(await worker.rows(`SELECT * FROM ${table}`)).toMatchObject(rows)

  const found = async (search) =>
    (await worker.call(worker.admin, `GET /v1/admin/audit?search=${search}`)).body.items
  const names = { projectName: 'project', ownerEmail: 'admin@cofre.localhost' }
  expect(await found('project')).toMatchObject(
    ['tenant.sign-in', 'tenant.create', 'tenant.reserve'].map((action) => ({ action, ...names })),
  )
  expect(await found('local-admin:+7')).toContainEqual(
    expect.objectContaining({ action: 'quota.set', userEmail: names.ownerEmail }),
  )
})
