// Loaded into a spawned `cofre` with `--import`, so that its sign-in calls reach the fake and not Google.
const { fetch } = globalThis

globalThis.fetch = (url, options) =>
  fetch(
    String(url).replace(/^https:\/\/(?=[a-z]+\.googleapis\.com\/)/, `${process.env.FAKE_GOOGLE_URL}/`),
    options,
  )
