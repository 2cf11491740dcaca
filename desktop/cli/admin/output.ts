import { asEscapes } from '../../core/base/escapes.ts'
import { plain } from '../../core/platform/http.ts'

/** Rows as aligned columns. Other users wrote some of the cells, so none can steer the terminal. */
export function columns(rows: string[][]): string {
  const cells = rows.map((row) => row.map(plain))
  const width = (column: number) => Math.max(...cells.map((row) => row[column]?.length ?? 0))
  const widths = cells[0]?.map((_, column) => width(column)) ?? []
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n')
}

/** `JSON.stringify` leaves C1 controls and direction marks as they are, and terminals obey those too. */
const asJson = (data: unknown): string => JSON.stringify(data).replace(/[\p{Cc}\p{Cf}]/gu, asEscapes)

export function print<Data>(data: Data, json: boolean | undefined, asText: (data: Data) => string): void {
  console.log(json ? asJson(data) : asText(data))
}
