import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Miniflare } from 'miniflare'
import { tooNew } from '../../base/json-store.ts'

type Database = Awaited<ReturnType<Miniflare['getD1Database']>>

/** Applies the migrations that the database lacks, each in one transaction with its record, as wrangler does. */
export async function migrate(database: Database, folder: string): Promise<void> {
  await database.exec('CREATE TABLE IF NOT EXISTS d1_migrations (name TEXT PRIMARY KEY)')
  const { results } = await database.prepare('SELECT name FROM d1_migrations').all<{ name: string }>()
  const applied = results.map(({ name }) => name)
  const files = readdirSync(folder).filter((name) => name.endsWith('.sql'))
  if (applied.some((name) => !files.includes(name))) throw tooNew('local-platform/storage')

  for (const name of files.filter((file) => !applied.includes(file)).sort()) {
    // At blank lines, since a trigger holds semicolons.
    const statements = readFileSync(join(folder, name), 'utf8')
      .trim()
      .split(/\n\s*\n/)
    await database.batch([
      ...statements.map((statement) => database.prepare(statement)),
      database.prepare('INSERT INTO d1_migrations (name) VALUES (?)').bind(name),
    ])
  }
}
