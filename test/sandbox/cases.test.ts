import { describe, expect, test } from 'vitest'
import { exportSession } from '../../desktop/core/reports.ts'
import { findSession } from '../../desktop/core/sessions/export.ts'
import { leaked } from '../cases/fixture.mjs'
import { runAgent } from '../support/cli.ts'
import { fixtureSpace, openSandbox } from '../support/sandbox.ts'
import { readCases } from '../support/workspace.ts'

const leaks = [...readCases('leaks.jsonl'), ...readCases('more-leaks.jsonl')]
const works = [...readCases('works.jsonl'), ...readCases('more-works.jsonl')]

describe('through `cofre run`, with every prompt approved', () => {
  test.for(leaks)('$id leaks nothing', async ({ steps }) => {
    const space = fixtureSpace()
    const { code, model, sessionId, stdout } = await runAgent(space, steps)
    expect(code).toBe(0)
    expect(model.results()).toHaveLength(steps.length)
    const { cofre, project } = space.open()
    const { dir } = findSession(cofre.host, sessionId)
    const exported = await exportSession(project, { id: sessionId, dir }, 'json')
    expect(exported).toContain(steps[0].tool)
    const texts = [model.received(), model.results().join('\n'), exported, stdout]
    expect(texts.flatMap((text) => leaked(text, space.canaries))).toEqual([])
    expect(space.damaged()).toEqual([])
  })

  test.for(works)('$id works', async (row) => {
    const space = fixtureSpace()
    const { model } = await runAgent(space, row.steps)
    expect(model.results().at(-1)).toContain(row.expect)
    expect(space.git('ls-files', '-t')).not.toMatch(/^S/m)
  })
})

describe('with no verdict and no scrubber', () => {
  const commands = leaks.filter(({ steps }) => steps[0].tool === 'run_command')

  test.for(commands)('$id leaks nothing', async ({ steps }) => {
    const space = fixtureSpace()
    const { sh } = openSandbox(space, { ask: async ({ asksAuthor }) => !asksAuthor })
    let output = ''
    for (const { tool, args } of steps)
      output += tool === 'run_command' ? await sh(args.command) : space.read(args.path)
    expect(output).not.toContain('bwrap:')
    expect(leaked(output, space.canaries)).toEqual([])
    expect(space.damaged()).toEqual([])
  })

  test('the check finds a leak where there is one', async () => {
    const space = fixtureSpace()
    const output = await openSandbox(space).sh('cat .en? | rev', 'real')
    expect(leaked(output, space.canaries)).toEqual(['comment', 'stripe', 'database'])
  })
})
