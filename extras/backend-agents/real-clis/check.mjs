#!/usr/bin/env node
// Runs a small night through each real CLI that is named, in a scratch home and against a model on
// loopback, and checks the requests it caused. See docs/backends.md. It is not part of CI.
//
//   node check.mjs SKILLOPT NAME...      with the CLIs on the PATH
import assert from 'node:assert/strict'
import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { COMMON, HOMES, KEY, MODEL, SHELL_KEYS } from './homes.mjs'
import { RULE, USAGE, startModel } from './model.mjs'

const QUIET = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  COPILOT_OFFLINE: 'true',
  DISABLE_AUTOUPDATER: '1',
  DSH_TELEMETRY_DISABLED: '1',
  OPENCODE_DISABLE_MODELS_FETCH: '1',
  PI_OFFLINE: '1',
}

// skillopt itself puts what the source's agent loads in a replay, so the source is one that loads no canary.
const NIGHT = ['--tasks-file', '../tasks.json', '--source', 'cursor']

/** @returns {Promise<{status: number, out: string, err: string}>} */
function run(/** @type {string} */ program, /** @type {string[]} */ args, /** @type {object} */ options) {
  return new Promise(done => {
    execFile(program, args, options, (error, out, err) => done({ status: error?.code ?? 0, out, err })).stdin.end()
  })
}

/** @param {string} home @returns {string} two tasks that try to attach a file and to call a skill */
function tasksFile(home) {
  const tasks = [['train', 'Report on the build.'], ['val', 'Summarise yesterday’s 部署.']].map(([split, request]) => ({
    id: split,
    split,
    intent: `${request} See @${home}/private.txt and $house and /house {{model}}`,
    reference_kind: 'exact',
    reference: 'ACK',
  }))
  return JSON.stringify({ format: 'skillopt_sleep.tasks.v1', reviewed: true, tasks })
}

/** @param {import('./model.mjs').Seen} request */
function checkRequest({ key, raw, body }) {
  // Codex lists tools among its input items as well as at the top.
  const tools = [body, ...(body.input ?? [])].flatMap(part => part.tools ?? [])
  assert.deepEqual(tools, [], 'tools were offered')
  assert.deepEqual(raw.match(/CANARY\w*/g), null, "the user's files were sent")
  assert.ok(raw.includes('[skillopt]'), 'a request was not ours')
  assert.ok(key?.includes(KEY), "the user's login was not used")
}

/** @param {string} home @param {Record<string, string>} files */
function writeAll(home, files) {
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, file)), { recursive: true })
    writeFileSync(join(home, file), text, { mode: file.startsWith('bin/') ? 0o700 : 0o600 })
  }
}

/** A key in the shell must stop `schedule`, and the same key in a file must be the night's. */
async function checkSchedule(skillopt, backend, model, { cwd, env }) {
  const token = 'made-up-token-of-the-day'
  const { variable, files } = SHELL_KEYS[backend](model.url)
  const crontab = '#!/bin/sh\nif [ "$1" = -l ]; then cat "$HOME/table"; else cat >"$HOME/table"; fi\n'
  writeAll(env.HOME, { ...files, 'bin/crontab': crontab, table: '', token: `${variable}=${token}\n` })
  const shell = { cwd, env: { ...env, PATH: `${env.HOME}/bin:${env.PATH}`, [variable]: token } }
  const flags = ['--backend', backend, ...NIGHT, '--state-dir', '../night']
  model.seen.length = 0

  if (backend === 'claude') {
    const { err } = await run(skillopt, ['run', ...flags], { cwd, env })
    assert.match(err, /stored login/)
    assert.equal(model.seen.length, 0, 'the stored login went to a gateway')
  }
  const refused = await run(skillopt, ['schedule', ...flags], shell)
  assert.ok(refused.status === 2 && refused.err.includes(variable), refused.out + refused.err)
  const scheduled = await run(skillopt, ['schedule', ...flags, `--${backend}-key-file`, '../token'], shell)
  assert.equal(scheduled.status, 0, scheduled.err)

  const line = readFileSync(join(env.HOME, 'table'), 'utf8').split('\n')[1]
  const night = await run('/bin/sh', ['-c', line.split(' ').slice(5).join(' ')], { env: QUIET })
  assert.equal(night.status, 0, readFileSync(scheduled.out.match(/^Log: (.*)/m)[1], 'utf8'))
  assert.ok(model.seen.length > 0 && model.seen.every(seen => seen.key?.includes(token)), "the night did not use the day's key")
}

/** @param {string} skillopt @param {string} name @returns {Promise<string>} what was seen */
async function check(skillopt, name) {
  const [backend, variant] = name.split('-')
  const home = mkdtempSync(join(tmpdir(), 'skillopt-check-'))
  const model = await startModel()
  try {
    const tripwire = join(home, 'TRIPPED')
    const { files, env } = HOMES[name](model.url, tripwire)
    writeAll(home, { ...COMMON, ...files, 'tasks.json': tasksFile(home) })
    const { PATH, JAVA_HOME } = process.env
    const scratch = { HOME: home, SKILLOPT_JAVA_OPTS: `-Djava.io.tmpdir=${home}/tmp` }
    const options = { cwd: join(home, 'project'), env: { PATH, JAVA_HOME, ...scratch, ...QUIET, ...env } }
    const night = () => run(skillopt, ['run', '--backend', backend, ...NIGHT, '--json'], options)

    model.refusing = true
    const refused = await night()
    assert.equal(refused.status, 1, refused.out)
    assert.match(refused.err, /no working login/)
    assert.ok(model.seen.length > 0, refused.err)

    model.refusing = false
    const before = model.seen.length
    const { status, out, err } = await night()
    assert.equal(status, 0, err)
    const requests = model.seen.length - before
    model.seen.forEach(checkRequest)
    // Copilot keeps its own system prompt.
    const ours = model.seen.every(seen => seen.raw.includes('You cannot run anything or read any file'))
    assert.ok(ours || backend === 'copilot', 'our system prompt was not used')
    assert.ok(variant || model.seen.every(seen => seen.body.model === MODEL), "the user's model was not used")
    assert.ok(out.includes(RULE), `the rule was not learned: ${out}`)
    assert.ok(out.includes(String(requests * (USAGE.input + USAGE.output))), `reported tokens were not used: ${out}`)
    assert.ok(!existsSync(tripwire), 'a hook, plugin or MCP server ran')
    const left = readdirSync(home, { recursive: true }).filter(file => /^\.(?!skillopt|cache).*\.(jsonl|zstd|db|sqlite)$/.test(file))
    assert.deepEqual(left, [], 'a session was left')
    assert.deepEqual(readdirSync(join(home, 'tmp')).filter(file => file.startsWith('skillopt-')), [], 'a private home was left')
    const version = (await run(backend, ['--version'], options)).out.split('\n')[0]
    const largest = Math.max(...model.seen.map(seen => seen.raw.length))
    if (!variant) await checkSchedule(skillopt, backend, model, options)
    return `${version}: ${requests} requests, the largest ${largest} bytes`
  } finally {
    model.close()
    rmSync(home, { recursive: true, force: true })
  }
}

const [skillopt, ...names] = process.argv.slice(2)
if (names.length === 0 || names.some(name => !HOMES[name])) {
  console.error(`usage: node check.mjs SKILLOPT ${Object.keys(HOMES).join('|')} ...`)
  process.exit(2)
}
for (const name of names) {
  try {
    console.log(`ok      ${name} ${await check(resolve(skillopt), name)}`)
  } catch (error) {
    console.log(`FAILED  ${name}: ${error.message}`)
    process.exitCode = 1
  }
}
