/**
 * Holds DSH to the rules that `skillopt enforce` has installed. Each project has a file in DSH's
 * home that names its script, which decides as the engine's CallHook describes. Only exit status 2
 * refuses a call: whatever else happens, it goes through.
 */
import { execFile } from 'node:child_process'
import { readdirSync, realpathSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { ancestors, read } from './files.js'
import { inMainCheckout } from './project.js'

const REFUSED = 2
const TIMEOUT_MS = 30_000

/**
 * @typedef {object} Call
 * @property {string} name
 * @property {unknown} arguments
 * @property {{session: {header: {id: string, cwd?: string}}}} [agent]
 * @property {AbortSignal} [signal]
 */

/**
 * Listens before each tool call. Those that a code-mode program makes come this way too.
 * @param {any} ctx
 * @param {string} folder where the projects' files are
 */
export function enforceRules(ctx, folder) {
  ctx.on('tools/pre-execute', async (/** @type {Call} */ call, /** @type {() => Promise<unknown>} */ next) => {
    const reason = await objection(ctx, folder, call).catch(() => undefined)
    return reason === undefined ? next() : { kind: 'deny', reason }
  })
}

/**
 * @param {any} ctx
 * @param {string} folder
 * @param {Call} call
 */
async function objection(ctx, folder, call) {
  const session = call.agent?.session
  const cwd = realpathSync(session?.header.cwd ?? process.cwd())
  for (const script of scriptsFor(folder, cwd)) {
    // A "before" check reads the session's log, which DSH writes in batches.
    await ctx.get('sessions')?.flush(session).catch(() => {})
    const input = { session_id: session?.header.id, cwd, tool_name: call.name, tool_input: call.arguments }
    const reason = await ask(script, JSON.stringify(input), call.signal)
    if (reason !== undefined) return reason
  }
  return undefined
}

/**
 * Returns the scripts of the projects that hold a folder, or its place in the main checkout.
 * @param {string} folder
 * @param {string} cwd
 * @returns {string[]}
 */
function scriptsFor(folder, cwd) {
  const names = readdirSync(folder).filter(name => name.endsWith('.json'))
  const projects = [cwd, inMainCheckout(cwd)].flatMap(ancestors)
  return names.flatMap(name => {
    try {
      const { project, script } = JSON.parse(read(join(folder, name)))
      return projects.includes(project) && isAbsolute(script) ? [script] : []
    } catch {
      return [] // One damaged file does not switch off the others.
    }
  })
}

/**
 * @param {string} script
 * @param {string} input
 * @param {AbortSignal} [signal]
 * @returns {Promise<string | undefined>} the reason, if it refuses
 */
function ask(script, input, signal) {
  return new Promise(resolve => {
    const child = execFile(script, { timeout: TIMEOUT_MS, signal, windowsHide: true },
      (error, _stdout, stderr) => resolve(error?.code === REFUSED ? stderr.trim() : undefined))
    child.stdin?.on('error', () => {}).end(input)
  })
}
