/** A stand-in for DSH, and a scratch home for each test. */
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { apply } from '../src/index.js'

/** What DSH decides when no plugin objects. */
export const ALLOW = { kind: 'allow' }

/** An engine that prints what it was given. */
export const ECHO = script(`console.log(JSON.stringify({
  argv: process.argv.slice(1), cwd: process.cwd(), input: JSON.parse(fs.readFileSync(0, 'utf8')) }))`)

/** @param {string} code */
export function script(code) {
  return [process.execPath, '-e', code]
}

/**
 * @param {string} file
 * @param {string} text
 * @param {number} [mode]
 */
export function write(file, text, mode) {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text, { mode })
}

/**
 * Makes a folder a repository, and returns a worktree of it.
 * @param {string} project
 */
export function addWorktree(project) {
  const worktree = `${project}-fix`
  const git = (/** @type {string[]} */ ...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.test', ...args], { cwd: project, stdio: 'pipe' })
  git('init')
  git('commit', '--allow-empty', '-m', 'Start')
  git('worktree', 'add', '--detach', worktree)
  return worktree
}

/**
 * Loads the plugin.
 * @param {import('node:test').TestContext} t
 * @param {Record<string, unknown>} [config]
 * @param {(ctx: any, home: string) => void} [prepare]
 */
export async function boot(t, config = {}, prepare = () => {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'skillopt-')))
  t.after(() => rmSync(home, { recursive: true }))
  process.env.HOME = home
  delete process.env.DSH_HOME
  delete process.env.CLAUDE_CONFIG_DIR
  const project = join(home, 'My 项目')
  mkdirSync(project)
  const callerIn = (/** @type {string} */ cwd) => ({ agent: { session: { header: { id: 'session-1', cwd } } } })

  /** @type {Record<string, any[]>} */
  const got = { tools: [], providers: [], mounts: [], contexts: [], variables: [], listeners: [], notices: [] }
  t.mock.method(console, 'warn', (/** @type {string} */ message) => got.notices.push(message))
  /** @param {string} kind */
  const keep = kind => (/** @type {unknown[]} */ ...args) => got[kind].push(args.at(-1))
  const ctx = {
    tools: { register: keep('tools') },
    skills: { registerProvider: keep('providers') },
    systemPrompt: { variable: keep('variables'), context: keep('contexts') },
    on: keep('listeners'),
    get: (/** @type {string} */ service) => service === 'loader' ? { import: async () => ({ apply: keep('mounts') }) } : undefined,
  }
  prepare(ctx, home)
  await apply(ctx, config)
  return {
    got,
    home,
    project,
    index: (cwd = project) => got.variables[0](callerIn(cwd)),
    offers: (cwd = project) => got.variables.at(-1)(callerIn(cwd)),
    /**
     * Returns the plugin's decision on a call.
     * @param {string} command
     * @param {AbortSignal} [signal]
     */
    decide: (command, cwd = project, signal) =>
      got.listeners[0]({ ...callerIn(cwd), name: 'bash', arguments: { command }, signal }, async () => ALLOW),
    /**
     * @param {string} name
     * @param {object} [args]
     * @param {AbortSignal} [signal]
     * @returns {Promise<string>}
     */
    call: (name, args = {}, signal) => got.tools.find(tool => tool.name === name).execute(args, { ...callerIn(project), signal }),
  }
}
