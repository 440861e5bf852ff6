/** A scripted model on loopback, in the three dialects that the agents and the engine speak. */
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

/**
 * @typedef {{tool: string, args: object | string, namespace?: string}} Call
 * @typedef {{text: string} | Call[]} Move an answer, or the calls of one message
 * @typedef {import('node:http').ServerResponse} Response
 */

/**
 * Starts the server. It keeps every request's body.
 * @param {(body: any) => Move} decide
 */
export async function startModel(decide) {
  /** @type {any[]} */
  const requests = []
  const server = createServer(async (request, response) => {
    const dialect = DIALECTS.get(new URL(request.url ?? '', 'http://model').pathname.split('/').at(-1))
    if (request.method !== 'POST' || !dialect) return void response.writeHead(404).end()
    const body = await json(request)
    requests.push(body)
    dialect(response, decide(body), `call_${requests.length}`, body)
  })
  // Codex tries a WebSocket first.
  server.on('upgrade', (_request, socket) => socket.on('error', () => {}).end('HTTP/1.1 426 Upgrade Required\r\n\r\n'))
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address())
  return { url: `http://127.0.0.1:${port}`, requests }
}

/** @type {Map<string | undefined, (response: Response, move: Move, id: string, body: any) => void>} */
const DIALECTS = new Map([['completions', chat], ['messages', anthropic], ['responses', responses]])

/**
 * @param {Response} response
 * @param {Move} move
 * @param {string} id
 * @param {any} body
 */
function chat(response, move, id, body) {
  const message = 'text' in move
    ? { role: 'assistant', content: move.text }
    : { role: 'assistant', tool_calls: move.map(({ tool, args }, index) =>
      ({ index, id: `${id}_${index}`, type: 'function', function: { name: tool, arguments: JSON.stringify(args) } })) }
  const choice = { index: 0, finish_reason: 'text' in move ? 'stop' : 'tool_calls' }
  const usage = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 }
  if (body.stream) {
    const chunk = JSON.stringify({ id, usage, choices: [{ ...choice, delta: message }] })
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${chunk}\n\ndata: [DONE]\n\n`)
  } else {
    response.writeHead(200, { 'content-type': 'application/json' })
    response.end(JSON.stringify({ id, usage, choices: [{ ...choice, message }] }))
  }
}

/**
 * @param {Response} response
 * @param {Move} move
 * @param {string} id
 * @param {any} body
 */
function anthropic(response, move, id, body) {
  const usage = { input_tokens: 100, output_tokens: 10 }
  const blocks = 'text' in move
    ? [[{ type: 'text', text: '' }, { type: 'text_delta', text: move.text }]]
    : move.map(({ tool, args }, index) =>
      [{ type: 'tool_use', id: `${id}_${index}`, name: tool, input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(args) }])
  sendEvents(response, [
    { type: 'message_start', message: { id: `msg_${id}`, type: 'message', role: 'assistant', model: body.model, content: [], usage } },
    ...blocks.flatMap(([block, delta], index) => [
      { type: 'content_block_start', index, content_block: block },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: 'text' in move ? 'end_turn' : 'tool_use' }, usage },
    { type: 'message_stop' },
  ])
}

/**
 * @param {Response} response
 * @param {Move} move
 * @param {string} id
 */
function responses(response, move, id) {
  const items = 'text' in move
    ? [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: move.text }] }]
    : move.map(({ tool, args, namespace }, index) => typeof args === 'string'
      ? { type: 'custom_tool_call', call_id: `${id}_${index}`, name: tool, input: args }
      : { type: 'function_call', call_id: `${id}_${index}`, name: tool, namespace, arguments: JSON.stringify(args) })
  sendEvents(response, [
    { type: 'response.created', response: { id } },
    ...items.map((item, index) => ({ type: 'response.output_item.done', output_index: index, item })),
    { type: 'response.completed', response: { id } },
  ])
}

/**
 * @param {Response} response
 * @param {({type: string} & Record<string, unknown>)[]} events
 */
function sendEvents(response, events) {
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end(events.map(event => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''))
}
