// A model on loopback for the real CLIs. It streams Anthropic Messages, OpenAI Responses and Chat
// Completions, and keeps every request. It has one habit to learn: answers should say "ACK".
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'

export const RULE = 'Start every status line with ACK.'
export const USAGE = { input: 1000, output: 7 }

/** @typedef {{path: string, key: string, raw: string, body: any}} Seen */

/** @param {string} raw the request's body @returns {string} */
function answer(raw) {
  if (raw.includes('<failures>')) return JSON.stringify([{ op: 'add', content: RULE }])
  return raw.includes(RULE) ? 'ACK' : 'Done.'
}

/** @param {string} reply @returns {object[]} */
function messagesEvents(reply) {
  const usage = { input_tokens: USAGE.input, output_tokens: USAGE.output }
  return [
    { type: 'message_start', message: { id: 'm', type: 'message', role: 'assistant', model: 'm', content: [], usage } },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: reply } },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage },
    { type: 'message_stop' },
  ]
}

/** @param {string} reply @returns {object[]} */
function responsesEvents(reply) {
  const item = { type: 'message', id: 'm', role: 'assistant', content: [{ type: 'output_text', text: reply }] }
  const usage = { input_tokens: USAGE.input, output_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output }
  return [
    { type: 'response.created', response: { id: 'r' } },
    { type: 'response.output_item.done', output_index: 0, item },
    { type: 'response.completed', response: { id: 'r', usage } },
  ]
}

/** @param {string} reply @returns {object[]} */
function chatEvents(reply) {
  const chunk = { id: 'c', object: 'chat.completion.chunk', created: 1, model: 'm' }
  const usage = { prompt_tokens: USAGE.input, completion_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output }
  return [
    { ...chunk, choices: [{ index: 0, delta: { role: 'assistant', content: reply }, finish_reason: null }] },
    { ...chunk, choices: [{ index: 0, delta: {}, finish_reason: 'stop' }], usage },
  ]
}

/** @returns {Promise<{url: string, seen: Seen[], refusing: boolean, close: () => void}>} */
export async function startModel() {
  const routes = { messages: messagesEvents, responses: responsesEvents, completions: chatEvents }
  const server = createServer(async (request, response) => {
    const raw = await text(request)
    const path = request.url.split('?')[0].split('/').pop()
    if (request.method !== 'POST' || !routes[path]) return response.writeHead(404).end('{}')
    model.seen.push({ path, key: request.headers.authorization ?? request.headers['x-api-key'], raw, body: JSON.parse(raw) })
    if (model.refusing) {
      const error = { type: 'authentication_error', message: 'Invalid API key' }
      return response.writeHead(401, { 'content-type': 'application/json' }).end(JSON.stringify({ type: 'error', error }))
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const event of routes[path](answer(raw))) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`)
    }
    response.end(path === 'completions' ? 'data: [DONE]\n\n' : '')
  })
  // Codex tries a WebSocket first.
  server.on('upgrade', (_request, socket) => socket.on('error', () => {}).end('HTTP/1.1 426 Upgrade Required\r\n\r\n'))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const model = { url: `http://127.0.0.1:${server.address().port}`, seen: [], refusing: false, close: () => server.close() }
  return model
}
