// Loaded into DSH for one call. It hides every tool, and saves the events that hold the answer,
// its token counts and how the turn ended, which DSH itself does not print.
import { writeFileSync } from 'node:fs'

export const name = 'skillopt-replay'
export const inject = ['tools', 'agents']

/** @param {any} ctx DSH's plugin context */
export function apply(ctx) {
  ctx.on('agent/created', ({ agent }) => {
    agent.ctx.tools.restrict({ allow: [] })
  })
  ctx.on('session/event', (_session, event) => {
    if (event.type === 'assistant/message' || event.type === 'turn/end') {
      writeFileSync(process.env.SKILLOPT_EVENTS, JSON.stringify(event) + '\n', { flag: 'a' })
    }
  })
}
