import assert from 'node:assert/strict'
import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { addWorktree, ALLOW, boot, write } from './host.js'

const REFUSE = 'echo "No." >&2; exit 2'
const DENY = { kind: 'deny', reason: 'No.' }

/**
 * Installs a script as `skillopt enforce` does, and returns its path.
 * @param {{home: string, project: string}} dsh
 * @param {string} code
 */
function enforce({ home, project }, code, name = 'guard') {
  const script = join(home, `it's $(a) ${name}`)
  write(script, `#!/bin/sh\n${code}\n`, 0o700)
  write(join(home, `.dsh/skillopt-guards/${name}.json`), JSON.stringify({ project, script }))
  return script
}

test('the script gets the call on stdin, with its input last, and exit status 2 refuses it', async t => {
  const dsh = await boot(t)
  enforce(dsh, 'cat >&2; exit 2')
  const command = 'git push "$(touch x)" 项目'
  assert.deepEqual(await dsh.decide(command), {
    kind: 'deny',
    reason: JSON.stringify({ session_id: 'session-1', cwd: dsh.project, tool_name: 'bash', tool_input: { command } }),
  })
})

test('a rule comes and goes while DSH runs', async t => {
  const dsh = await boot(t)
  assert.equal(await dsh.decide('ls'), ALLOW)
  enforce(dsh, REFUSE)
  assert.deepEqual(await dsh.decide('ls'), DENY)
  rmSync(join(dsh.home, '.dsh/skillopt-guards/guard.json'))
  assert.equal(await dsh.decide('ls'), ALLOW)
})

test('any other ending lets the call through', async t => {
  const dsh = await boot(t)
  for (const code of ['exit 0', 'echo "No." >&2; exit 1', 'exit 42', 'kill $$']) {
    enforce(dsh, code)
    assert.equal(await dsh.decide('x'.repeat(1 << 20)), ALLOW, code)
  }
  enforce(dsh, 'exec sleep 60')
  assert.equal(await dsh.decide('ls', dsh.project, AbortSignal.timeout(20)), ALLOW)
  rmSync(enforce(dsh, REFUSE))
  assert.equal(await dsh.decide('ls'), ALLOW)
})

test("it holds in the project's folders, links and worktrees, and nowhere else", async t => {
  const dsh = await boot(t)
  const worktree = addWorktree(dsh.project)
  const [inner, link, neighbour] = [join(worktree, 'web'), join(dsh.home, 'link'), `${dsh.project}2`]
  for (const folder of [inner, neighbour]) mkdirSync(folder)
  symlinkSync(dsh.project, link)
  enforce(dsh, REFUSE)
  for (const cwd of [worktree, inner, link]) assert.deepEqual(await dsh.decide('ls', cwd), DENY, cwd)
  for (const cwd of [neighbour, dsh.home, join(dsh.home, 'gone')]) assert.equal(await dsh.decide('ls', cwd), ALLOW, cwd)
})

test('a damaged file, or a project around this one that allows, leaves the rule in force', async t => {
  const dsh = await boot(t)
  write(join(dsh.home, '.dsh/skillopt-guards/a.json'), '{"project": ')
  write(join(dsh.home, '.dsh/skillopt-guards/b.json'), JSON.stringify({ project: dsh.project }))
  enforce({ home: dsh.home, project: dsh.home }, 'exit 0', 'c')
  enforce(dsh, REFUSE)
  assert.deepEqual(await dsh.decide('ls'), DENY)
})

test("the session's log is written out before the script reads it", async t => {
  const dsh = await boot(t, {}, (ctx, home) => {
    const others = ctx.get
    const sessions = { flush: async () => write(join(home, 'log'), 'No.') }
    ctx.get = (/** @type {string} */ service) => service === 'sessions' ? sessions : others(service)
  })
  enforce(dsh, 'cat ~/log >&2; exit 2')
  assert.deepEqual(await dsh.decide('ls'), DENY)
})
