/** The plugin's settings, and the engine's flags that they become. */
import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { OWN_FOLDER } from './project.js'

/**
 * @typedef {object} Config
 * @property {string[]} command the engine and its first arguments
 * @property {string | undefined} project
 * @property {number} timeoutMs
 * @property {boolean} jsonOutput
 * @property {boolean} memory
 * @property {string[]} toolPrefixes how the names of the tools to offer start
 * @property {string} dshHome
 * @property {string} memoryRoot
 * @property {string} stateDir
 * @property {(tool: string) => string[]} flagsFor
 */

/** @type {Record<string, (value: unknown) => boolean>} */
const KINDS = {
  text: value => typeof value === 'string',
  'text or a list of texts': value => [value].flat().every(item => typeof item === 'string'),
  'a whole number': value => /^\d+$/.test(String(value)),
  'a number of milliseconds': value => /^[1-9]\d{0,8}$/.test(String(value)),
  'any of night, memory and skills': value => groups(value).every(name => Object.hasOwn(TOOL_GROUPS, name)),
  'true or false': value => typeof value === 'boolean',
}

/** @type {Record<string, string>} */
const TOOL_GROUPS = { night: 'skillopt_', memory: 'memory_', skills: 'skill_' }

const NIGHT = /^skillopt_/
const NIGHT_AND_SKILLS = /^skill/

/**
 * Each setting's kind and, if it is the engine's, its flag and the tools that get it.
 * @type {Record<string, [kind: string, flag?: string, tools?: RegExp]>}
 */
const SETTINGS = {
  command: ['text or a list of texts'],
  timeoutMs: ['a number of milliseconds'],
  jsonOutput: ['true or false', '--json', /./],
  memory: ['true or false'],
  tools: ['any of night, memory and skills'],
  memoryDir: ['text', '--memory-dir', /^(memory|skillopt)_/],
  project: ['text', '--project', /./],
  scope: ['text or a list of texts', '--scope', NIGHT_AND_SKILLS],
  source: ['text or a list of texts', '--source', NIGHT_AND_SKILLS],
  backend: ['text', '--backend', NIGHT_AND_SKILLS],
  model: ['text', '--model', NIGHT_AND_SKILLS],
  maxTasks: ['a whole number', '--max-tasks', NIGHT],
  maxSessions: ['a whole number', '--max-sessions', NIGHT],
  editBudget: ['a whole number', '--edit-budget', NIGHT],
  preferences: ['text', '--preferences', NIGHT],
  autoAdopt: ['true or false', '--auto-adopt', /^skillopt_(run|schedule)$/],
  unscheduleAll: ['true or false', '--unschedule-all', /^skillopt_unschedule$/],
}

const PYTHON_SETTINGS = ['pythonCmd', 'module', 'engineScript']

/**
 * Checks the settings. One that is wrong is reported and passed over.
 * @param {Record<string, unknown>} given
 * @param {(message: string) => void} notice
 * @returns {Config}
 */
export function readConfig(given, notice) {
  /** @type {Record<string, any>} */
  const values = { source: 'dsh' }
  for (const [key, value] of Object.entries(given)) {
    if (PYTHON_SETTINGS.includes(key)) {
      notice(`ignoring ${key}, which is for the Python engine; set command to name this one`)
    } else if (!Object.hasOwn(SETTINGS, key)) {
      notice(`ignoring ${key}; the settings are ${Object.keys(SETTINGS).join(', ')}`)
    } else if (value === null || value === undefined || String(value) === '') {
      continue
    } else if (KINDS[SETTINGS[key][0]](value)) {
      values[key] = ['project', 'memoryDir'].includes(key) ? absolute(String(value)) : value
    } else {
      notice(`ignoring ${key}, which must be ${SETTINGS[key][0]}`)
    }
  }
  const engine = engineSettings()
  const dshHome = absolute(process.env.DSH_HOME || engine.dsh_home || '~/.dsh')
  const claudeHome = absolute(process.env.CLAUDE_CONFIG_DIR || engine.claude_home || '~/.claude')
  const [program, ...firstArguments] = [values.command ?? defaultEngine()].flat()
  const chosen = groups(values.tools ?? Object.keys(TOOL_GROUPS)).filter(name => name !== 'memory' || values.memory !== false)
  return {
    command: [/[\\/]/.test(program) ? absolute(program) : program, ...firstArguments],
    project: values.project,
    timeoutMs: Number(values.timeoutMs ?? 600_000),
    jsonOutput: values.jsonOutput ?? false,
    memory: chosen.includes('memory'),
    toolPrefixes: chosen.map(name => TOOL_GROUPS[name]),
    dshHome,
    memoryRoot: values.memoryDir ?? absolute(engine.memory_dir || join(dshHome, 'memory')),
    stateDir: absolute(engine.state_dir || join(dirname(claudeHome), OWN_FOLDER)),
    flagsFor: tool => Object.entries(values).flatMap(([key, value]) => flags(key, value, tool)),
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {string} tool
 * @returns {string[]}
 */
function flags(key, value, tool) {
  const [, flag, tools] = SETTINGS[key]
  if (!flag || !tools?.test(tool) || value === false) return []
  return value === true ? [flag] : [value].flat().map(item => `${flag}=${item}`)
}

/** @param {unknown} value a list, or a text with commas */
function groups(value) {
  return String(value).toLowerCase().split(',').map(name => name.trim())
}

function defaultEngine() {
  const checkout = fileURLToPath(new URL('../../..', import.meta.url))
  const inCheckout = existsSync(join(checkout, 'skillopt-cli'))
  return process.env.SKILLOPT_LAUNCHER || (inCheckout ? join(checkout, 'skillopt') : 'skillopt')
}

/** @returns {Record<string, string | undefined>} the text settings of the engine's own config */
function engineSettings() {
  try {
    const text = readFileSync(absolute('~/.skillopt-sleep/config.json'), 'utf8').trim()
    return Object.fromEntries(Object.entries(JSON.parse(text)).filter(([, value]) => typeof value === 'string'))
  } catch {
    return {} // There may be none, and the engine reports a broken one.
  }
}

/** @param {string} path */
function absolute(path) {
  return resolve(path.replace(/^~(?=$|[\\/])/, () => homedir()))
}
