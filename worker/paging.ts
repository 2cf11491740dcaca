import type { Page, PageQuery } from '../shared-schema/tenants.ts'

/**
 * One page, newest first. The statement takes the row id to stay below as `?1` and the number of rows as `?2`, so a
 * page is a seek in an index, however deep it lies. `values` follow from `?3`.
 */
export async function readPage<Row extends { id: number }, Item>(
  statement: D1PreparedStatement,
  { cursor, limit }: PageQuery,
  values: unknown[],
  toItem: (row: Row) => Item,
): Promise<Page<Item>> {
  const below = cursor ? Number(cursor) : Number.MAX_SAFE_INTEGER
  const { results } = await statement.bind(below, limit + 1, ...values).all<Row>()
  const rows = results.slice(0, limit)
  return { items: rows.map(toItem), next: results.length > limit ? String(rows.at(-1)?.id) : null }
}

/** `AND column = ?` for each column that has a value, numbered from `?3`, and then those values. */
export function equalTo(columns: Record<string, string | undefined>): [sql: string, ...values: unknown[]] {
  const given = Object.entries(columns).filter(([, value]) => value)
  const sql = given.map(([column], index) => `AND ${column} = ?${index + 3}`).join(' ')
  return [sql, ...given.map(([, value]) => value)]
}
