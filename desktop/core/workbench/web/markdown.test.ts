import { expect, test } from 'vitest'
import { toMarkdown } from './markdown.ts'

test.for([
  ['<pre># not a heading\n  <span>npm</span> test</pre>', '```\n# not a heading\n  npm test\n```'],
  ['<pre>one<br>two\n</pre>', '```\none\ntwo\n```'],
  ['<pre>```\nnested\n```</pre>', '````\n```\nnested\n```\n````'],
  ['<pre><code class="language-js">go()</code></pre>', '```js\ngo()\n```'],
])('%j is fenced', ([html, markdown]) => {
  expect(toMarkdown(html, new URL('https://docs.invalid'))).toBe(markdown)
})
