/** The plugin against the real engine. */
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { engineTools, launcher } from '../scripts/generate.js'
import { boot, write } from './host.js'

test('tools.json is what the engine offers', () => {
  const shipped = JSON.parse(readFileSync(new URL('../tools.json', import.meta.url), 'utf8'))
  assert.deepEqual(shipped, engineTools(), 'run npm run generate')
})

test("the engine takes the plugin's flags, and refuses the operator's settings from a model", async t => {
  const dsh = await boot(t, {
    command: launcher, scope: 'invoked', backend: 'mock', model: 'm', maxTasks: 3, maxSessions: 4, editBudget: 2,
    preferences: '- be brief', jsonOutput: true, memoryDir: '~/notes',
  })
  assert.equal(JSON.parse(await dsh.call('skillopt_status')).project, dsh.project)
  await assert.rejects(dsh.call('skillopt_run', { autoAdopt: true }), /exit=2[^]*autoAdopt/)
})

test("the session's folder is the operator's project, which a model cannot leave", async t => {
  const dsh = await boot(t, { command: launcher, jsonOutput: true })
  assert.equal(JSON.parse(await dsh.call('skillopt_status', { project: dsh.project })).project, dsh.project)
  await assert.rejects(dsh.call('skillopt_harvest', { project: dsh.home }), /exit=2[^]*outside_project/)
})

test("the plugin and the engine agree on the project's namespace", async t => {
  const dsh = await boot(t, { command: launcher })
  write(join(dsh.project, '.git/HEAD'), 'ref: refs/heads/fix/login\n')
  write(join(dsh.home, '.dsh/memory/my-项目__fix-login/facts.md'), '')
  const result = await dsh.call('memory_write', { entry_type: 'fact', topic: 'Port', content: 'It is 81.', evidence: 'curl' })
  assert.match(result, /my-项目__fix-login/)
  assert.match(dsh.index(), /\[L2\] Port/)
})
