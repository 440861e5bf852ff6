/** A project, the scripted model and the agents, in the scratch home and the network that run.sh gives. */
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { homedir, networkInterfaces } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { startModel } from './model.mjs'
import { decide } from './story.mjs'

assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'start this through run.sh')

export const root = fileURLToPath(new URL('../..', import.meta.url))
export const home = homedir()
export const project = join(home, 'shop')
const model = await startModel(decide)
export const env = {
  HOME: home,
  PATH: `${home}/bin:${root}/target/launcher/dist/bin:${process.env.PATH}`,
  DSH_TELEMETRY_DISABLED: '1',
  DEEPSEEK_BASE_URL: model.url,
  DEEPSEEK_API_KEY: 'made-up',
  OPENAI_BASE_URL: `${model.url}/v1`,
  OPENAI_API_KEY: 'made-up',
  ANTHROPIC_BASE_URL: model.url,
  ANTHROPIC_API_KEY: 'made-up',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
  CODEX_API_KEY: 'made-up',
}
export const PLUGIN_PATCH = join(home, 'try.yml')

write('try.yml', `- insert: [{id: skillopt, name: ${JSON.stringify(join(root, 'integrations/dsh/src/index.js'))}}]`)
write('.codex/config.toml', `openai_base_url = "${model.url}/v1"\ncheck_for_update_on_startup = false\nanalytics.enabled = false\n`)
write('bin/crontab', '#!/bin/sh\necho "no crontab for this test" >&2\nexit 1\n', 0o700)
write('shop/AGENTS.md', '# Shop\n\nA small web shop.\n')
await run('git', 'init', '--quiet')

/**
 * @param {string} path from the home
 * @param {string} text
 * @param {number} [mode]
 */
export function write(path, text, mode) {
  mkdirSync(dirname(join(home, path)), { recursive: true })
  writeFileSync(join(home, path), text, { mode })
}

/**
 * @param {string} program
 * @param {string[]} args
 */
export async function run(program, ...args) {
  const running = promisify(execFile)(program, args, { cwd: project, env, timeout: 300_000 })
  running.child.stdin?.end()
  const { stdout, stderr } = await running
  assert.doesNotMatch(stderr, /skillopt: left out/)
  return stdout
}

/** @param {string[]} args */
export function dsh(...args) {
  return run('dsh', '--profile', 'headless', ...args)
}

/**
 * Returns all that the model was sent while some work ran, as JSON.
 * @param {() => Promise<unknown>} work
 */
export async function sentDuring(work) {
  const before = model.requests.length
  await work()
  return JSON.stringify(model.requests.slice(before))
}

/** @param {string[]} args */
export function codex(...args) {
  return run('codex', 'exec', '--model', 'gpt-5.5', ...args)
}
