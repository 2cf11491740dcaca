// Runs in workerd beside the worker under test, on the same database. Miniflare's own proxy for D1 takes
// three round trips and a thread for each statement.
export default {
  async fetch(request, { DB }) {
    const statements = await request.json()
    try {
      const outcomes = await DB.batch(statements.map(([sql, ...values]) => DB.prepare(sql).bind(...values)))
      return Response.json(outcomes.map(({ results }) => results))
    } catch (error) {
      return new Response(error.message, { status: 400 })
    }
  },
}
