/** The skills that the plugin brings, and those that `skill_new` makes. */
import { readFileSync } from 'node:fs'

const BUNDLED_RANK = 600

/**
 * Returns a DSH skill provider.
 * @param {import('./config.js').Config} config
 */
export function bundledSkills(config) {
  const names = config.memory ? ['skillopt-sleep', 'memory'] : ['skillopt-sleep']
  return {
    name: 'skillopt',
    list: async () => names.map(name => ({ ...read(name).summary, rank: BUNDLED_RANK, locator: name })),
    get: async (/** @type {{name: string}} */ { name }) => {
      const { summary, content } = read(name)
      return { ...summary, content }
    },
  }
}

/** @param {string} name */
function read(name) {
  const text = readFileSync(new URL(`../skills/${name}/SKILL.md`, import.meta.url), 'utf8')
  const [, description, content] = /^description: (.*)\s+---\s+([^]*)/m.exec(text) ?? []
  const invocation = { modelInvocable: true, userInvocable: true }
  return { summary: { name, description, provider: 'skillopt', source: 'bundled', invocation }, content }
}

/**
 * Mounts a folder with DSH's own file provider, which gives a custom folder rank 300 and watches it.
 * @param {any} ctx
 * @param {string} folder
 */
export async function mountCreatedSkills(ctx, folder) {
  const files = await ctx.get('loader').import('@deepseek-ai/dsh-skill-filesystem')
  files.apply(ctx, { providerName: 'skillopt-created', includeDefaultRoots: false, customSkillDirs: [folder] })
}
