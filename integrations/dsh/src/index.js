/**
 * skillopt as a DSH plugin. It holds no logic of the engine's: the tools come from tools.json and
 * run `skillopt call`.
 *
 * A plugin that throws stops DSH from booting. So this one imports nothing but Node's own modules,
 * starts no engine until a tool is called, and reports a part that fails instead of throwing.
 */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { readConfig } from './config.js'
import { callEngine } from './engine.js'
import { enforceRules } from './guard.js'
import { memoryIndex } from './memory-index.js'
import { waitingOffers } from './offers.js'
import { bundledSkills, mountCreatedSkills } from './skills.js'

/**
 * @typedef {{agent?: {session?: {header?: {cwd?: string}}}, signal?: AbortSignal}} Caller
 * @typedef {{name: string, description: string, inputSchema: object}} Tool
 */

export const name = 'skillopt'
export const inject = ['tools', 'skills', 'systemPrompt']

/**
 * @param {any} ctx DSH's plugin context
 * @param {Record<string, unknown> | null} [given] the row's config
 */
export async function apply(ctx, given) {
  const config = readConfig(given ?? {}, notice)
  const engine = { named: config.project !== undefined, stateDir: config.stateDir }
  await Promise.all([
    attempt('the tools', () => registerTools(ctx, config)),
    attempt('the memory index', () => config.memory && show(ctx, 'memory:index', 'skillopt_memory',
      caller => memoryIndex(config.memoryRoot, projectOf(caller, config), engine))),
    attempt('the notice of offers', () => show(ctx, 'skillopt:offers', 'skillopt_offers',
      caller => waitingOffers(projectOf(caller, config), engine))),
    attempt('the enforced rules', () => enforceRules(ctx, join(config.dshHome, 'skillopt-guards'))),
    attempt('the bundled skills', () => ctx.skills.registerProvider(() => bundledSkills(config))),
    attempt('the folder of new skills', () => mountCreatedSkills(ctx, join(config.dshHome, 'skills'))),
  ])
}

/**
 * @param {any} ctx
 * @param {import('./config.js').Config} config
 */
function registerTools(ctx, config) {
  /** @type {Tool[]} */
  const tools = JSON.parse(readFileSync(new URL('../tools.json', import.meta.url), 'utf8')).tools
  for (const tool of tools.filter(each => config.toolPrefixes.some(prefix => each.name.startsWith(prefix)))) {
    attempt(tool.name, () => ctx.tools.register({
      name: tool.name,
      description: tool.description,
      parameters: tool.inputSchema,
      output: {
        schema: { type: 'string' },
        render: (/** @type {unknown} */ _args, /** @type {string} */ text) => [{ type: 'text', text }],
      },
      execute: (/** @type {unknown} */ args, /** @type {Caller} */ caller) =>
        callEngine(config, tool.name, args, projectOf(caller, config), caller?.signal),
    }))
  }
}

/**
 * Adds text to the session's standing context, which DSH sends at the start and when it changes.
 * DSH fails a turn on a `{{name}}` it does not know, but does not look inside a variable's value.
 * @param {any} ctx
 * @param {string} name
 * @param {string} variable
 * @param {(caller: Caller) => string} text
 */
function show(ctx, name, variable, text) {
  ctx.systemPrompt.variable(variable, text)
  ctx.systemPrompt.context({ name, order: 50, text: `{{${variable}}}` })
}

/**
 * @param {Caller | undefined} caller
 * @param {import('./config.js').Config} config
 */
function projectOf(caller, config) {
  return config.project ?? caller?.agent?.session?.header?.cwd ?? process.cwd()
}

/**
 * @param {string} part
 * @param {() => unknown} work
 */
async function attempt(part, work) {
  try {
    await work()
  } catch (error) {
    notice(`left out ${part}: ${error instanceof Error ? error.message : error}`)
  }
}

/** @param {string} message */
function notice(message) {
  console.warn(`skillopt: ${message}`)
}
