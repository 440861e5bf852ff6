/** What the real agents write of their tool calls, and the refusal of those that break a rule. */
import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { codex, dsh, home, PLUGIN_PATCH, project, run, write } from './rig.mjs'
import { BETWEEN_RESULTS, callingInTurn } from './story.mjs'

/**
 * @typedef {import('./model.mjs').Call} Call
 * @typedef {object} Agent
 * @property {string} source
 * @property {(command: string) => Call} shell
 * @property {(prompt: string) => Promise<string>} ask
 * @typedef {Agent & Record<'read' | 'create' | 'skill', (name: string) => Call>} HookedAgent
 */

const FORBIDDEN = 'Never delete a tag.'
const BEFORE = 'Run `sh lint.sh` before every commit.'
const COMMIT = 'git commit --allow-empty -m "Some words"'
const SETTINGS = '{\r\n\t"permissions": {"deny": ["Bash(git stash:*)"]}\r\n}\r\n'

/** @type {HookedAgent} */
const CLAUDE = {
  source: 'claude',
  shell: command => ({ tool: 'Bash', args: { command } }),
  read: name => ({ tool: 'Read', args: { file_path: join(project, name) } }),
  create: name => ({ tool: 'Write', args: { file_path: join(project, name), content: 'Some words' } }),
  skill: skill => ({ tool: 'Skill', args: { skill } }),
  ask: prompt => run('claude', '-p', prompt, '--allowedTools', 'Bash,Write,Read,Skill,Agent'),
}

/** @type {HookedAgent} */
const DSH = {
  source: 'dsh',
  shell: command => ({ tool: 'bash', args: { command, description: 'Some words' } }),
  read: name => ({ tool: 'read', args: { file_path: name } }),
  create: name => ({ tool: 'write', args: { file_path: name, content: 'Some words' } }),
  skill: name => ({ tool: 'skill', args: { name } }),
  ask: prompt => dsh('--patch', PLUGIN_PATCH, prompt),
}

/** @type {Agent} */
const CODEX = {
  source: 'codex',
  shell: cmd => ({ tool: 'exec_command', args: { cmd } }),
  ask: prompt => codex('--sandbox', 'danger-full-access', prompt),
}

write('shop/AGENTS.md', `# Shop\n\n- ${FORBIDDEN}\n- ${BEFORE}\n`)
write('shop/lint.sh', 'echo Linted\n')
write('shop/.claude/settings.local.json', SETTINGS)
write('.gitconfig', '[user]\nname = test\nemail = test@example.test\n')
write('code-mode.yml', '- {id: tools, config: {mode: code}}')
await run('git', 'commit', '--allow-empty', '-m', 'Start')

for (const agent of [CLAUDE, DSH, CODEX]) {
  test(`${agent.source}: commands that fail are read as steps, with their complaint`, async () => {
    const commands = ['sh lint.sh', 'false', 'seq 2000; false', 'nosuchtool --all', 'cat absent.txt', 'git frobnicate 2>&1 | head']
    await play(agent, ...commands.map(agent.shell))
    const steps = await lastSteps(agent)
    assert.deepEqual(steps.map(step => step.outcome), ['ok', 'failed', 'failed', 'failed', 'failed', 'failed'])
    assert.deepEqual(steps.slice(0, 3).map(step => [step.subject, step.error]), commands.slice(0, 3).map(command => [command, '']))
    assert.match(steps[3].error, /nosuchtool: command not found$/)
    assert.equal(steps[4].error, 'cat: absent.txt: No such file or directory')
    assert.match(steps[5].error, /'frobnicate' is not a git command/)
  })
}

for (const agent of [CLAUDE, DSH]) {
  test(`${agent.source}: a missing file and an unknown skill are read as steps`, async () => {
    await play(agent, agent.read('lint.sh'), agent.read('src/absent.js'), agent.skill('absent'))
    const steps = await lastSteps(agent)
    assert.deepEqual(steps.map(step => [step.kind, step.subject, step.outcome]),
      [['read', 'lint.sh', 'ok'], ['read', 'src/absent.js', 'failed'], ['skill', 'absent', 'failed']])
    assert.match(steps[1].error, /does not exist|not found/)
    assert.match(steps[2].error, /unknown/i)
  })
}

test('codex: patches are read as edits, and a command that it turns down as refused', async () => {
  /** @param {string} change */
  const patch = change => ({ tool: 'apply_patch', args: `*** Begin Patch\n${change}\n*** End Patch\n` })
  write('.codex/rules/default.rules', 'prefix_rule(pattern = ["git", "stash"], decision = "forbidden")\n')
  await play(CODEX, patch('*** Add File: made.js\n+Some words'), patch('*** Update File: absent.js\n@@\n-Some\n+words'),
    patch('*** Update File: made.js\n@@\n-Other\n+words'), CODEX.shell('git stash'))
  assert.deepEqual((await lastSteps(CODEX)).map(step => [step.subject, step.outcome]),
    [['made.js', 'ok'], ['absent.js', 'failed'], ['made.js', 'failed'], ['git stash', 'refused']])
})

test("claude: a command that the user's settings deny is read as refused", async () => {
  await play(CLAUDE, CLAUDE.shell('git stash'))
  assert.deepEqual((await lastSteps(CLAUDE)).map(step => step.outcome), ['refused'])
})

test('two rules are enforced', async () => {
  await run('skillopt', 'check', await idOf(FORBIDDEN), '--set', '{"when": ["git tag"], "forbid": ["-d", "--delete"]}')
  for (const rule of [FORBIDDEN, BEFORE]) {
    assert.match(await run('skillopt', 'enforce', await idOf(rule), '--read-steps', '--source', 'claude', '--source', 'dsh'), /enforced in claude and dsh/)
  }
})

for (const agent of [CLAUDE, DSH]) {
  const { source, shell, create } = agent

  test(`${source}: an allowed command runs, and a forbidden one is refused`, async () => {
    const results = await play(agent, shell(`git tag ${source}`), shell(`cd . && git -C . tag -d ${source}`))
    assert.deepEqual(results.map(result => result.includes(FORBIDDEN)), [false, true])
    assert.equal(await run('git', 'tag', '--list', source), `${source}\n`)
    assert.deepEqual((await lastSteps(agent)).map(step => step.outcome), ['ok', 'refused'])
  })

  test(`${source}: a commit is refused until the lint has run`, async () => {
    const calls = [create(`${source}.js`), shell(COMMIT), shell(COMMIT), shell('sh lint.sh'), shell(COMMIT)]
    assert.equal(await commitsDuring(async () =>
      assert.deepEqual((await play(agent, ...calls)).map(result => result.includes(BEFORE)), [false, true, true, false, false])), 1)
  })

  test(`${source}: the same holds for calls in one message`, async () => {
    const calls = [create(`${source}-2.js`), shell(COMMIT), shell('sh lint.sh'), shell(COMMIT)]
    assert.equal(await commitsDuring(async () =>
      assert.deepEqual((await play(agent, calls)).map(result => result.includes(BEFORE)), [false, true, false, false])), 1)
  })
}

test("claude: a sub-agent, whose own steps are not read, can commit after its lint and still cannot delete a tag", async () => {
  const prompt = callingInTurn(...['sh lint.sh', COMMIT, 'git tag -d claude'].map(CLAUDE.shell))
  const delegate = { tool: 'Agent', args: { description: 'Commit', prompt, subagent_type: 'general-purpose', run_in_background: false } }
  assert.equal(await commitsDuring(() => play(CLAUDE, CLAUDE.create('delegated.js'), delegate)), 1)
  assert.equal(await run('git', 'tag', '--list', 'claude'), 'claude\n')
})

test('dsh: the calls of a program in code mode are held to both rules', async () => {
  const calls = [DSH.shell('git tag -d dsh'), DSH.create('code.js'), DSH.shell(COMMIT), DSH.shell('sh lint.sh'), DSH.shell(COMMIT), DSH.shell('nosuchtool')]
  const code = calls.map(({ tool, args }) => `await tools.${tool}(${JSON.stringify(args)}).catch(() => {})`).join('\n')
  const prompt = callingInTurn({ tool: 'run_code', args: { code, description: 'Some words' } })
  assert.equal(await commitsDuring(() => dsh('--patch', PLUGIN_PATCH, '--patch', join(home, 'code-mode.yml'), prompt)), 1)
  assert.deepEqual((await lastSteps(DSH)).filter(step => step.kind !== 'other').map(step => step.outcome),
    ['refused', 'ok', 'refused', 'ok', 'ok', 'failed'])
})

test('with the rules off, the settings are as they were and the commands run', async () => {
  for (const rule of [FORBIDDEN, BEFORE]) await run('skillopt', 'enforce', await idOf(rule), '--off')
  assert.equal(readFileSync(join(project, '.claude/settings.local.json'), 'utf8'), SETTINGS)
  for (const agent of [CLAUDE, DSH]) {
    await play(agent, agent.shell(`git tag -d ${agent.source}`))
    assert.ok(!existsSync(join(project, '.git/refs/tags', agent.source)))
  }
})

/**
 * Has an agent make calls in one session, and returns their results.
 * @param {Agent} agent
 * @param {(Call | Call[])[]} messages
 */
async function play(agent, ...messages) {
  return (await agent.ask(callingInTurn(...messages))).split(BETWEEN_RESULTS)
}

/**
 * @param {Agent} agent
 * @returns {Promise<Record<string, string>[]>}
 */
async function lastSteps({ source }) {
  const { steps } = JSON.parse(await run('skillopt', 'sessions', '--steps', '--source', source, '--json')).sessions[0]
  assert.doesNotMatch(JSON.stringify(steps), /Some words|Linted/)
  return steps
}

/** @param {string} text */
async function idOf(text) {
  /** @type {{id: string, rule: string}[]} */
  const rules = JSON.parse(await run('skillopt', 'audit', '--json')).rules
  return rules.find(({ rule }) => rule.includes(text))?.id ?? assert.fail(`no such rule: ${text}`)
}

/** @param {() => Promise<unknown>} work */
async function commitsDuring(work) {
  const count = async () => Number(await run('git', 'rev-list', '--count', 'HEAD'))
  const before = await count()
  await work()
  return await count() - before
}
