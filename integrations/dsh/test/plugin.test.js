import assert from 'node:assert/strict'
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { sha256 } from '../src/project.js'
import { boot, ECHO, script, write } from './host.js'

test("runs the engine in the session's project, with the model's text on stdin only", async t => {
  const dsh = await boot(t, { command: ECHO })
  const args = { preferences: '$(touch x); "quoted" --auto-adopt' }
  assert.deepEqual(JSON.parse(await dsh.call('skillopt_run', args)), {
    argv: ['call', 'skillopt_run', '--source=dsh'], cwd: dsh.project, input: args,
  })
})

test('each setting reaches the tools it applies to', async t => {
  const dsh = await boot(t, {
    command: ECHO, project: '~', scope: 'all', backend: 'openai', source: 'claude', model: 'm', maxTasks: 3,
    maxSessions: 4, editBudget: 2, preferences: '- be brief', jsonOutput: true, autoAdopt: true, unscheduleAll: true,
  })
  /** @param {string} tool */
  const flags = async tool => JSON.parse(await dsh.call(tool)).argv.slice(2).sort()
  const everyTool = ['--json', `--project=${dsh.home}`]
  const night = [...everyTool, '--scope=all', '--backend=openai', '--source=claude', '--model=m', '--max-tasks=3',
    '--max-sessions=4', '--edit-budget=2', '--preferences=- be brief'].sort()
  assert.deepEqual(await flags('memory_read'), everyTool)
  assert.deepEqual(await flags('skillopt_dry_run'), night)
  assert.deepEqual(await flags('skillopt_run'), [...night, '--auto-adopt'].sort())
  assert.deepEqual(await flags('skillopt_schedule'), [...night, '--auto-adopt'].sort())
  assert.deepEqual(await flags('skillopt_unschedule'), [...night, '--unschedule-all'].sort())
})

test("the peer's settings and wrong ones draw a notice and change nothing", async t => {
  const dsh = await boot(t, { command: ECHO, pythonCmd: 'python3', autoAdopt: 'false', timeoutMs: -1, colour: 1, model: null })
  assert.deepEqual(dsh.got.notices.map(notice => /ignoring (\w+)/.exec(notice)?.[1]), ['pythonCmd', 'autoAdopt', 'timeoutMs', 'colour'])
  assert.deepEqual(JSON.parse(await dsh.call('skillopt_run')).argv.slice(2), ['--source=dsh'])
})

test('a missing engine is an error of the tool, not of the boot', async t => {
  const dsh = await boot(t, { command: '~/absent' })
  assert.deepEqual(dsh.got.notices, [])
  await assert.rejects(dsh.call('skillopt_status'), /Cannot start the engine .*absent.*set the plugin's command/)
})

test('a part that DSH refuses leaves the rest working', async t => {
  const dsh = await boot(t, {}, ctx => {
    const register = ctx.tools.register
    ctx.tools.register = (/** @type {{name: string}} */ tool) => tool.name === 'memory_list' ? assert.fail('taken') : register(tool)
    ctx.get = () => undefined
  })
  assert.equal(dsh.got.notices.length, 2)
  assert.ok(dsh.got.tools.some(tool => tool.name === 'memory_read'))
})

test('a failure, a timeout and a cancellation each say what happened', async t => {
  const failing = await boot(t, { command: script('console.error("no proposal"); process.exit(1)') })
  await assert.rejects(failing.call('skillopt_adopt'), /exit=1\nno proposal/)
  const command = script('setInterval(() => {}, 1000)')
  await assert.rejects((await boot(t, { command, timeoutMs: 50 })).call('skillopt_run'), /stopped after 50 ms/)
  await assert.rejects((await boot(t, { command })).call('skillopt_run', {}, AbortSignal.timeout(50)), /cancelled/)
})

test('the memory index is read afresh, as a variable, with no engine', async t => {
  const dsh = await boot(t, { command: '~/absent' })
  assert.deepEqual(dsh.got.contexts.map(({ name, text }) => [name, text]), [['memory:index', '{{skillopt_memory}}'], ['skillopt:offers', '{{skillopt_offers}}']])
  assert.equal(dsh.index(), '')
  write(join(dsh.home, '.dsh/memory/index.txt'), '\uFEFF[RULES]\r\n- keep {{this}}\r\n')
  assert.equal(dsh.index(), '[RULES]\n- keep {{this}}')
})

test("an overgrown index keeps its rules, and the engine's memory_dir is followed", async t => {
  const dsh = await boot(t, {}, (_ctx, home) => write(join(home, '.skillopt-sleep/config.json'), '{"memory_dir": "~/notes"}'))
  write(join(dsh.home, 'notes/index.txt'), `<!-- AUTO-BEGIN -->\n${'[L2] fact\n'.repeat(5000)}<!-- AUTO-END -->\n- rule`)
  assert.match(dsh.index(), /^.*\nToo many entries.*\n.*\n- rule$/)
})

test('an index that links out of the memory folder is not shown', async t => {
  const dsh = await boot(t)
  write(join(dsh.home, 'private'), 'private')
  write(join(dsh.home, '.dsh/memory/facts.md'), '')
  symlinkSync(join(dsh.home, 'private'), join(dsh.home, '.dsh/memory/index.txt'))
  assert.equal(dsh.index(), '')
})

test("the memory is that of the engine's project: one that is named, or that has state where the engine keeps it", async t => {
  /**
   * @param {Record<string, unknown>} config
   * @param {object} settings
   * @param {string} state
   */
  async function shownInPackage(config, settings, state) {
    const dsh = await boot(t, config, (_ctx, home) => write(join(home, '.skillopt-sleep/config.json'), JSON.stringify(settings)))
    const folder = join(dsh.home, 'shop/web')
    for (const path of [folder, join(dsh.home, 'shop/.git'), join(dsh.home, state, 'projects', `web-${sha256(folder).slice(0, 12)}`)]) {
      mkdirSync(path, { recursive: true })
    }
    for (const name of ['shop', 'web']) write(join(dsh.home, '.dsh/memory', name, 'index.txt'), name)
    return dsh.index(folder)
  }
  assert.match(await shownInPackage({}, {}, 'elsewhere'), /\nshop\nweb$/)
  assert.equal(await shownInPackage({ project: '~/shop/web' }, {}, 'elsewhere'), 'web')
  assert.equal(await shownInPackage({}, { state_dir: '~/elsewhere' }, 'elsewhere'), 'web')
  assert.equal(await shownInPackage({}, { claude_home: '~/work/.claude' }, 'work/.skillopt-sleep'), 'web')
})

test('the operator chooses among the groups of tools', async t => {
  const { got } = await boot(t, { tools: 'Skills, memory' })
  assert.deepEqual(new Set(got.tools.map(tool => tool.name.split('_')[0])), new Set(['skill', 'memory']))
})

test('memory can be left to another plugin', async t => {
  const { got } = await boot(t, { memory: false })
  assert.deepEqual([...got.contexts, ...got.tools].filter(each => each.name.startsWith('memory')), [])
})

test("offers the same skills as the Claude Code plugin, and mounts the skill creator's folder", async t => {
  const dsh = await boot(t)
  const provider = dsh.got.providers[0]()
  const skills = await Promise.all((await provider.list()).map(provider.get))
  assert.deepEqual(skills.map(skill => skill.name), ['skillopt-sleep', 'memory'])
  for (const { name, description, content } of skills) {
    const copy = readFileSync(new URL(`../../claude-code/skills/${name}/SKILL.md`, import.meta.url), 'utf8')
    assert.equal(copy, `---\nname: ${name}\ndescription: ${description}\n---\n\n${content}`, 'run npm run generate')
  }
  assert.deepEqual(dsh.got.mounts[0].customSkillDirs, [join(dsh.home, '.dsh/skills')])
})
