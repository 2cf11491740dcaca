const E2E = `Test this project's app in a real browser, as its user would.
1. Work out what to test from the request below, or else from the latest changes. List the steps briefly.
2. Call read_dev_server_logs for the dev server's URL, and start_dev_server only if it is not running. Then
   browser_navigate to it.
3. Read the page with browser_snapshot, and act on its refs with browser_click, browser_type, browser_select
   and browser_press_key. Each call returns a new snapshot and needs the user's approval, so fill in and submit
   a form with one browser_actions. Type only made-up test data.
4. After each step, check the page and browser_console. browser_screenshot shows the user the page, and
   you too where no real value can be on it.
5. End with report_test_result: every step, passed or failed, as you saw it, with the numbers of the actions
   that show it. Change no code during the test.`

/** Puts the test instructions before a `/te2e` message, and leaves any other as it is. */
export function expandE2eCommand(text: string): string {
  return /^\/te2e(\s|$)/.test(text) ? `${E2E}\n\nRequest: ${text}` : text
}
