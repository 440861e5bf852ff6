/** Rewrites tools.json from the engine, and the Claude Code plugin's copy of the skills. */
import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** @param {string} path */
const here = path => fileURLToPath(new URL(path, import.meta.url))

export const launcher = process.env.SKILLOPT_LAUNCHER ?? here('../../../skillopt')

/** Returns the engine's tools, without those of the user's own plugins. */
export function engineTools() {
  const home = mkdtempSync(join(tmpdir(), 'skillopt-'))
  try {
    const env = { ...process.env, HOME: home }
    return JSON.parse(execFileSync(launcher, ['tools'], { cwd: home, env, encoding: 'utf8' }))
  } finally {
    rmSync(home, { recursive: true })
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(here('../tools.json'), JSON.stringify(engineTools(), null, 2) + '\n')
  cpSync(here('../skills'), here('../../claude-code/skills'), { recursive: true })
}
