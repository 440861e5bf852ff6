/** Runs one tool in the engine: no shell, the operator's settings as flags, the model's on stdin. */
import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'

const MAX_OUTPUT_BYTES = 64 << 20
const MAX_SHOWN = 60_000
const WAITING_FOR_ANSWERS = 3

/**
 * Resolves to what the model reads, or rejects with why the tool failed.
 * @param {import('./config.js').Config} config
 * @param {string} tool
 * @param {unknown} args
 * @param {string} project the folder the engine starts in, which bounds what the model's arguments reach
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>}
 */
export function callEngine(config, tool, args, project, signal) {
  const [program, ...first] = config.command
  return new Promise((resolve, reject) => {
    if (!existsSync(project)) throw new Error(`The project's folder ${project} does not exist.`)
    const child = execFile(
      program,
      [...first, 'call', tool, ...config.flagsFor(tool)],
      { cwd: project, timeout: config.timeoutMs, maxBuffer: MAX_OUTPUT_BYTES, signal, windowsHide: true },
      (error, stdout, stderr) => {
        const output = [stdout, stderr].map(text => shorten(text.trim())).filter(Boolean).join('\n')
        if (error && error.code !== WAITING_FOR_ANSWERS) {
          reject(new Error(`[skillopt ${tool}] ${failure(error, config)}\n${output}`.trim()))
        } else {
          resolve(config.jsonOutput ? stdout.trim() : output)
        }
      },
    )
    // An engine that exits without reading its input is reported by its exit status.
    child.stdin?.on('error', () => {}).end(JSON.stringify(args ?? {}))
  })
}

/**
 * @param {import('node:child_process').ExecFileException} error
 * @param {import('./config.js').Config} config
 */
function failure(error, config) {
  if (error.syscall?.startsWith('spawn')) {
    return `Cannot start the engine "${config.command[0]}" (${error.code}). Put skillopt on the PATH, ` +
      "or set the plugin's command to its launcher."
  }
  if (error.name === 'AbortError') return 'cancelled'
  if (error.killed) {
    return `timeout: stopped after ${config.timeoutMs} ms. Raise the plugin's timeoutMs, or use skillopt_schedule.`
  }
  return `exit=${error.code ?? error.signal}`
}

/** @param {string} text */
function shorten(text) {
  return text.length <= MAX_SHOWN ? text : `${text.slice(0, MAX_SHOWN)}\n[${text.length - MAX_SHOWN} more characters]`
}
