/** From corrections to a rule that the agent loads, and the plugins' tools. */
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { cpSync } from 'node:fs'
import { basename, join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { codex, dsh, env, home, PLUGIN_PATCH, project, root, run, sentDuring, write } from './rig.mjs'
import { calling, CORRECTION, REQUESTS, RULE } from './story.mjs'

test('DSH writes sessions with corrections, with the plugin tried by --patch', async t => {
  const web = spawn('dsh', ['web', '--patch', PLUGIN_PATCH, '--no-open'], { cwd: project, env, stdio: ['ignore', 'ignore', 'inherit'] })
  t.after(() => web.kill())
  await until(() => rpc('session.list', {}).catch(() => false))
  await Promise.all(REQUESTS.map((request, at) => converse(at < 2 ? [request, CORRECTION] : [request])))
  await converse([calling('memory_write', { entry_type: 'fact', topic: 'Staging {{port}}', content: 'It is 5434.', evidence: 'psql connected' })])
  assert.match(await run('skillopt', 'memory', 'read', 'Staging {{port}}'), /5434/)
})

test('the plugin installs from a folder and from a git URL', async () => {
  await run('dsh', 'plugin', '--profile', 'web', 'add', `file:${join(root, 'integrations/dsh')}`)
  const repository = join(home, 'repository')
  cpSync(join(root, 'integrations'), join(repository, 'integrations'), { recursive: true, filter: path => basename(path) !== 'node_modules' })
  await run('git', 'init', '--quiet', repository)
  await run('git', '-C', repository, 'add', '.')
  await run('git', '-C', repository, '-c', 'user.name=test', '-c', 'user.email=test@example.test', 'commit', '-qm', 'Copy')
  await run('dsh', 'plugin', '--profile', 'headless', 'add', `git+file://${repository}#path:/integrations/dsh`)
  write('.dsh/profiles/headless/cordis.patch.yml', '- {id: skillopt, config: {backend: openai, model: scripted}}')
  assert.match(await dsh(calling('skill', { name: 'skillopt-sleep' })), /The data boundary/)
})

test('DSH boots without the engine, and the tool says what is missing', async () => {
  write('absent.yml', '- {id: skillopt, config: {command: /absent/skillopt, pythonCmd: python}}')
  assert.match(await dsh('--patch', join(home, 'absent.yml'), calling('skillopt_status')), /Cannot start the engine/)
})

test("DSH's model runs a night and adopts it, and a new session has the rule and the memory", async t => {
  assert.ok(!(await sentDuring(() => dsh('Say hello.'))).includes(escaped(RULE)))
  t.diagnostic(await dsh(calling('skillopt_run')))
  const notice = 'skillopt: 1 offer is waiting'
  assert.ok((await sentDuring(() => dsh('Say hello.'))).includes(notice), 'the offer is not announced')
  t.diagnostic(await dsh(calling('skillopt_adopt')))
  const sent = await sentDuring(() => dsh('Say hello.'))
  assert.ok(sent.includes(escaped(RULE)), 'the learned rule is not in the request')
  assert.ok(!sent.includes(notice), 'the adopted rule is still announced')
  assert.ok(sent.includes('[L2] Staging {{port}}'), 'the memory index is not in the request')
})

test("a skill made by skill_new is in DSH's catalog", async () => {
  const goal = 'Cut a release: run the tests, tag the commit, then push the tag.'
  await dsh(calling('skill_new', { goal, name: 'cut-shop-release', confirm: true }))
  assert.ok((await sentDuring(() => dsh('Say hello.'))).includes('cut-shop-release'))
})

test('Claude Code validates and installs the plugin, gets the memory index and calls a tool', async () => {
  await run('claude', 'plugin', 'validate', join(root, 'integrations/claude-code'))
  await run('claude', 'plugin', 'validate', root)
  await run('claude', 'plugin', 'marketplace', 'add', root)
  await run('claude', 'plugin', 'install', 'skillopt@skillopt')
  const tool = 'mcp__plugin_skillopt_skillopt__memory_read'
  const sent = await sentDuring(async () =>
    assert.match(await run('claude', '-p', calling(tool, { name: 'Staging {{port}}' }), '--allowedTools', tool), /It is 5434/))
  assert.ok(sent.includes('[L2] Staging {{port}}'), 'the memory index is not in the request')
  assert.ok(sent.includes('skillopt:skillopt-sleep'), 'the skill is not in the request')
})

test('Claude Code is told that offers are waiting', async () => {
  write('shop/.skillopt-sleep/staging/.offers', '2\n')
  assert.match(await sentDuring(() => run('claude', '-p', 'Say hello.')), /skillopt: 2 offers are waiting/)
})

test('Codex calls a tool on the server', async () => {
  await run('codex', 'mcp', 'add', 'skillopt', '--', 'skillopt', 'mcp', '--source', 'codex')
  const prompt = calling('memory_read', { name: 'Staging {{port}}' }, 'mcp__skillopt')
  assert.match(await codex('-c', 'mcp_servers.skillopt.required=true', prompt), /It is 5434/)
})

/** @param {string} text */
function escaped(text) {
  return JSON.stringify(text).slice(1, -1)
}

/**
 * Holds one session in DSH's web server, as only that has more than one turn.
 * @param {string[]} prompts
 */
async function converse(prompts) {
  const { sessionId } = await rpc('session.create', { cwd: project })
  for (const [done, text] of prompts.entries()) {
    await rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] })
    await until(async () => JSON.stringify(await rpc('session.history', { sessionId })).split('"turn/end"').length > done + 1)
  }
}

/**
 * @param {string} method
 * @param {object} payload
 */
async function rpc(method, payload) {
  const response = await fetch(`http://127.0.0.1:3080/api/${method}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
  })
  const { result } = /** @type {any} */ (await response.json())
  assert.ok(result.ok, JSON.stringify(result))
  return result.value
}

/** @param {() => Promise<unknown>} condition */
async function until(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    assert.ok(tries < 180, 'gave up waiting for DSH')
    await sleep(1000)
  }
}
