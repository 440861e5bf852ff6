/** A stand-in for DSH, and a scratch home for each test. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { apply } from '../src/index.js'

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
 */
export function write(file, text) {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, text)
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
  const project = join(home, 'My 项目')
  mkdirSync(project)
  const caller = { agent: { session: { header: { cwd: project } } } }

  /** @type {Record<string, any[]>} */
  const got = { tools: [], providers: [], mounts: [], contexts: [], variables: [], notices: [] }
  t.mock.method(console, 'warn', (/** @type {string} */ message) => got.notices.push(message))
  /** @param {string} kind */
  const keep = kind => (/** @type {unknown[]} */ ...args) => got[kind].push(args.at(-1))
  const ctx = {
    tools: { register: keep('tools') },
    skills: { registerProvider: keep('providers') },
    systemPrompt: { variable: keep('variables'), context: keep('contexts') },
    get: () => ({ import: async () => ({ apply: keep('mounts') }) }),
  }
  prepare(ctx, home)
  await apply(ctx, config)
  return {
    got,
    home,
    project,
    index: () => got.variables[0](caller),
    /**
     * @param {string} name
     * @param {object} [args]
     * @param {AbortSignal} [signal]
     * @returns {Promise<string>}
     */
    call: (name, args = {}, signal) => got.tools.find(tool => tool.name === name).execute(args, { ...caller, signal }),
  }
}
