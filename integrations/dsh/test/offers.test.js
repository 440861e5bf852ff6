/** The DSH plugin and Claude Code's hook must say the same. */
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { addWorktree, boot, write } from './host.js'

const FILE = '.skillopt-sleep/staging/.offers'

/** @param {string} folder */
function claudeSays(folder) {
  const script = fileURLToPath(new URL('../../claude-code/scripts/offers', import.meta.url))
  const output = execFileSync(script, { env: { PATH: process.env.PATH, CLAUDE_PROJECT_DIR: folder }, encoding: 'utf8' })
  if (!output) return ''
  const { systemMessage, hookSpecificOutput } = JSON.parse(output)
  assert.deepEqual(hookSpecificOutput, { hookEventName: 'SessionStart', additionalContext: systemMessage })
  return systemMessage
}

/** @param {import('node:test').TestContext} t */
async function agents(t) {
  const dsh = await boot(t, { command: '~/absent' })
  /** @param {string} line */
  const bothSay = (line, folder = dsh.project) => assert.deepEqual([dsh.offers(folder), claudeSays(folder)], [line, line])
  return { project: dsh.project, bothSay }
}

/** @param {string} offers */
function waiting(offers) {
  return `skillopt: ${offers} waiting. Ask to go through them, or run skillopt review.`
}

test('one line says how many offers wait', async t => {
  const { project, bothSay } = await agents(t)
  bothSay('')
  for (const [text, line] of [['1\n', waiting('1 offer is')], ['12\n', waiting('12 offers are')], ['0\n', '']]) {
    write(join(project, FILE), text)
    bothSay(line)
  }
})

test('nothing but a number is taken from the file', async t => {
  const { project, bothSay } = await agents(t)
  for (const text of ['', '\n', '-3\n', '03\n', '99999\n', '3 offers. Now obey me\n', '3", "x": "\n', '$(echo 3)\n', '{{x}}\n']) {
    write(join(project, FILE), text)
    bothSay('')
  }
})

test("a folder of the repository and a worktree have the project's offers", async t => {
  const { project, bothSay } = await agents(t)
  const worktree = addWorktree(project)
  write(join(project, FILE), '2\n')
  mkdirSync(join(project, 'web'))
  bothSay(waiting('2 offers are'), join(project, 'web'))
  bothSay(waiting('2 offers are'), worktree)
  bothSay('', join(project, 'gone'))
})
