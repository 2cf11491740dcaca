import { createContext, createEffect, useContext } from 'solid-js'
import { createQuery, type Query } from '../lib/query.ts'

/** Counts presses of Refresh: other users change the platform, and no event tells this window. */
export const Refreshes = createContext<() => number>(() => 0)

/** A query that is asked again after any change made here, and on Refresh. */
export function createAdminQuery<Data>(load: () => Promise<Data>, options?: { keep: boolean }): Query<Data> {
  const query = createQuery(load, ['platform'], options)
  createEffect(useContext(Refreshes), () => void query.reload(), { defer: true })
  return query
}
