/** The index that the plugin reads from files, beside the one that the real engine gives. */
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { appendFileSync, mkdirSync, renameSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { launcher } from '../scripts/generate.js'
import { memoryIndex } from '../src/memory-index.js'
import { boot, write } from './host.js'

/** @param {import('node:test').TestContext} t */
async function machine(t) {
  const { home } = await boot(t)
  const root = join(home, '.dsh/memory')
  /** @type {(program: string, folder: string, ...args: string[]) => string} */
  const run = (program, folder, ...args) => {
    mkdirSync(join(home, folder), { recursive: true })
    return execFileSync(program, args, { cwd: join(home, folder), encoding: 'utf8', stdio: 'pipe' })
  }
  /** @type {(folder: string, ...args: string[]) => string} */
  const git = (folder, ...args) => run('git', folder, '-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args)
  return {
    home,
    root,
    git,
    /** @param {string} folder */
    repository(folder) {
      git(folder, 'init', '-b', 'main')
      git(folder, 'commit', '--allow-empty', '-m', 'start')
    },
    /** @type {(folder: string, ...args: string[]) => string} */
    engine: (folder, ...args) => run(launcher, folder, ...args),
    /** @type {(folder: string, topic: string, ...flags: string[]) => string} */
    remember: (folder, topic, ...flags) =>
      run(launcher, folder, 'memory', 'write', '--type=fact', `--topic=${topic}`, '--content=So it is.', '--evidence=ran it', ...flags),
    /**
     * Asserts that both sides name these topics, and that they agree on every other line.
     * @param {string} folder
     * @param {string[]} topics
     */
    bothShow(folder, topics, named = false) {
      const lines = (/** @type {string} */ index) => index.trim().split('\n').sort()
      const engine = lines(run(launcher, folder, 'memory', 'read', 'index', ...named ? ['--project=.'] : []))
      assert.deepEqual(lines(memoryIndex(root, join(home, folder), { named })), engine)
      assert.deepEqual(engine.filter(line => line.startsWith('[L2]')), topics.map(topic => `[L2] ${topic}`))
    },
  }
}

test('every sub-folder, worktree and branch has the entries and rules of every layer', async t => {
  const { home, root, git, repository, remember, bothShow } = await machine(t)
  repository('shop')
  remember('blog', 'jdk')
  remember('shop', 'db', '--namespace=shop__main')
  remember('shop', 'login', '--namespace=shop__fix/login')
  appendFileSync(join(root, 'index.txt'), '- Ask before deleting.\r\n')
  appendFileSync(join(root, 'shop__main/index.txt'), '- Never push.\n')
  git('shop', 'worktree', 'add', '-b', 'idea', '../elsewhere')
  git('shop', 'checkout', '--detach')

  bothShow('shop/src', ['db', 'jdk', 'login'])
  bothShow('elsewhere/src', ['db', 'jdk', 'login'])
  bothShow('blog', ['jdk'])
  assert.match(memoryIndex(root, join(home, 'elsewhere')), /\[RULES\]\n- Never push.\n- Ask before deleting.$/)

  write(join(home, 'copy/.git'), `gitdir: ${join(home, 'shop/.git/worktrees/elsewhere')}\n`)
  bothShow('copy', ['jdk'])
})

test('namesakes and tenants stay apart, and a moved project keeps its own', async t => {
  const { home, remember, bothShow } = await machine(t)
  remember('a/My 项目', 'first', '--namespace=my-__main')
  remember('b/My 项目', 'second')
  remember('tenant', 'private', '--memory-shared=false')
  remember('blog', 'jdk')

  bothShow('a/My 项目', ['first', 'jdk'])
  bothShow('b/My 项目', ['jdk', 'second'])
  bothShow('b/My 项目/src', ['jdk', 'second'])
  bothShow('tenant', ['jdk'])
  renameSync(join(home, 'b'), join(home, 'c'))
  bothShow('c/My 项目', ['jdk', 'second'])
})

test('a renamed repository keeps its entries, and a sub-folder those named after it', async t => {
  const { home, root, repository, remember, bothShow } = await machine(t)
  repository('shop')
  remember('blog', 'jdk')
  remember('shop', 'db', '--namespace=shop__main')
  remember('blog', 'routes', '--namespace=api__main')
  write(join(root, 'api__main/memory-meta.json'), '{}')
  renameSync(join(home, 'shop'), join(home, 'store'))
  repository('other')

  bothShow('store', ['db', 'jdk'])
  bothShow('store/api', ['db', 'jdk', 'routes'])
  bothShow('other', ['jdk'])
})

test('a sub-folder that is named, or keeps state of its own, is the project', async t => {
  const { home, engine, repository, remember, bothShow } = await machine(t)
  repository('shop')
  remember('blog', 'jdk')
  remember('shop', 'top', '--namespace=shop')
  remember('shop/api', 'api', '--project=.', '--namespace=api')

  bothShow('shop/api', ['jdk', 'top'])
  bothShow('shop/api', ['api', 'jdk'], true)
  mkdirSync(dirname(JSON.parse(engine('shop/api', 'status', '--project=.', '--json')).state_path), { recursive: true })
  bothShow('shop/api/src', ['api', 'jdk'])
  write(join(home, 'shop/web/.skillopt-sleep/config.json'), '{}')
  bothShow('shop/web', ['jdk'])
})

test('many layers share the room, and lose no rule', async t => {
  const { home, root } = await machine(t)
  mkdirSync(join(home, 'shop'))
  for (const name of ['.', ...Array.from({ length: 20 }, (_, i) => `shop__b${i}`)]) {
    const entries = Array.from({ length: 100 }, (_, i) => `[L2] fact ${i} of ${name}\r\n`).join('')
    write(join(root, name, 'index.txt'), `\uFEFF<!-- AUTO-BEGIN -->\r\n${entries}<!-- AUTO-END -->\r\n[Rules]\r\n- rule of ${name}`)
  }
  write(join(root, 'shop__b7/memory-meta.json'), '{"facts": {')

  const index = memoryIndex(root, join(home, 'shop'))
  assert.ok(index.length < 5000)
  assert.match(index, /fact 0 of \.\n[^]*More are left out/)
  assert.equal(index.match(/^- rule of/gm)?.length, 20)
  assert.doesNotMatch(index, /b7/, 'its owner cannot be told')
})
