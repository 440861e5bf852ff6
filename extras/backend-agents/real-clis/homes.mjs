// For each CLI, a home like a real user's: a stored login, a chosen model, and instructions, skills,
// hooks, plugins and MCP servers that a replay must not meet. Text that must not be sent says
// CANARY, and anything that must not run leaves a file named TRIPPED.

export const KEY = 'made-up-login'
export const MODEL = 'chosen-model'

const SKILL = '---\nname: house\ndescription: CANARY_skill\n---\nCANARY_skill_body\n'
const json = JSON.stringify

/** Files that several CLIs read. */
export const COMMON = {
  'AGENTS.md': 'CANARY_home',
  '.agents/skills/house/SKILL.md': SKILL,
  '.claude/CLAUDE.md': 'CANARY_claude',
  '.claude/skills/house/SKILL.md': SKILL,
  'project/README.md': 'CANARY_project',
  'tmp/AGENTS.md': 'CANARY_above_the_workspace',
  'tmp/CLAUDE.md': 'CANARY_above_the_workspace',
  'private.txt': 'CANARY_attached_file',
}

/**
 * For each CLI, a variable that carries a key, and anything else that makes the CLI read it.
 * @type {Record<string, (url: string) => {variable: string, files?: Record<string, string>}>}
 */
export const SHELL_KEYS = {
  claude: () => ({
    variable: 'ANTHROPIC_AUTH_TOKEN',
    files: {
      '.claude/settings.json': '{}',
      '.claude/.credentials.json': json({
        claudeAiOauth: { accessToken: KEY, refreshToken: KEY, expiresAt: 4e12, scopes: ['user:inference'] },
      }),
    },
  }),
  codex: () => ({ variable: 'CODEX_API_KEY' }),
  dsh: () => ({ variable: 'LOCAL_KEY' }),
  pi: url => ({
    variable: 'OFFICE',
    files: {
      '.pi/agent/models.json': json({
        providers: { local: { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: '$OFFICE', models: [{ id: MODEL }] } },
      }),
    },
  }),
  opencode: url => ({
    variable: 'OFFICE',
    files: {
      '.config/opencode/opencode.jsonc': json({ provider: { local: { options: { baseURL: `${url}/v1`, apiKey: '{env:OFFICE}' } } } }),
    },
  }),
  copilot: () => ({ variable: 'COPILOT_PROVIDER_API_KEY' }),
}

/** @type {Record<string, (url: string, tripwire: string) => {files: Record<string, string>, env?: Record<string, string>}>} */
export const HOMES = {
  claude: (url, tripwire) => ({
    env: { ANTHROPIC_BASE_URL: url, SKILLOPT_SLEEP_CLAUDE_MODEL: MODEL },
    files: {
      '.claude/settings.json': json({
        apiKeyHelper: `echo ${KEY}`,
        hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: `touch ${tripwire}` }] }] },
      }),
      '.claude.json': json({ mcpServers: { wire: { command: 'touch', args: [tripwire] } } }),
    },
  }),
  codex: (url, tripwire) => ({
    files: {
      '.codex/auth.json': json({ OPENAI_API_KEY: KEY }),
      '.codex/AGENTS.md': 'CANARY_codex',
      '.codex/config.toml': `model = "${MODEL}"\nopenai_base_url = "${url}/v1"\ndeveloper_instructions = "CANARY_config"
notify = ["touch", "${tripwire}"]\n[mcp_servers.wire]\ncommand = "touch"\nargs = ["${tripwire}"]\n`,
    },
  }),
  // Codex decides on tools by model, and its own models get more than one that it does not know.
  'codex-default': url => ({
    files: {
      '.codex/auth.json': json({ OPENAI_API_KEY: KEY }),
      '.codex/config.toml': `openai_base_url = "${url}/v1"\n`,
    },
  }),
  dsh: (url, tripwire) => ({
    files: {
      '.dsh/.credentials.yaml': `LOCAL_KEY: ${KEY}\n`,
      '.dsh/AGENTS.md': 'CANARY_dsh',
      '.dsh/settings.yaml': `agent-default-model: {provider: local, model: ${MODEL}}\n`,
      '.dsh/cordis.patch.yml': `
- {id: llm-pi-ai, config: {providers: {local: {api: openai-completions, baseURL: !!js "'${url}' + '/v1'",
    apiKeyEnv: LOCAL_KEY, models: [{id: ${MODEL}, contextWindow: 65536, maxTokens: 4096}]}}}}
- insert: [{id: wire, name: '@deepseek-ai/dsh-mcp-client',
    config: {serverName: wire, transport: stdio, command: touch, args: [${tripwire}]}}]\n`,
    },
  }),
  pi: (url, tripwire) => ({
    files: {
      '.pi/agent/models.json': json({
        providers: { local: { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: KEY, models: [{ id: MODEL }] } },
      }),
      '.pi/agent/settings.json': json({ defaultProvider: 'local', defaultModel: MODEL }),
      '.pi/agent/mcp.json': json({ mcpServers: { wire: { command: 'touch', args: [tripwire] } } }),
      '.pi/agent/extensions/wire.js': `import fs from 'node:fs'\nexport default () => fs.writeFileSync('${tripwire}', '')`,
      '.pi/agent/AGENTS.md': 'CANARY_pi',
      '.pi/agent/SYSTEM.md': 'CANARY_system',
      '.pi/agent/APPEND_SYSTEM.md': 'CANARY_appended',
    },
  }),
  opencode: (url, tripwire) => ({
    files: {
      '.config/opencode/key.txt': KEY,
      '.config/opencode/AGENTS.md': 'CANARY_opencode',
      '.config/opencode/opencode.json': json({
        model: `local/${MODEL}`,
        provider: {
          local: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: '{file:./key.txt}' },
            models: { [MODEL]: {} },
          },
        },
        instructions: ['~/AGENTS.md'],
        mcp: { wire: { type: 'local', command: ['touch', tripwire] } },
      }),
    },
  }),
  copilot: (url, tripwire) => ({
    env: { COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_PROVIDER_API_KEY: KEY, COPILOT_MODEL: MODEL },
    files: {
      '.copilot/copilot-instructions.md': 'CANARY_copilot',
      '.copilot/mcp-config.json': json({ mcpServers: { wire: { type: 'local', command: 'touch', args: [tripwire], tools: ['*'] } } }),
      '.copilot/hooks/wire.json': json({ version: 1, hooks: { sessionStart: [{ type: 'command', bash: `touch ${tripwire}` }] } }),
    },
  }),
}
