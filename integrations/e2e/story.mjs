/**
 * What the user asks and how the scripted model behaves. The model forgets a closing line until a
 * rule in its prompt asks for it, so the night can pass the gate only by writing that rule.
 */

const CLOSING = 'Rollback plan:'
export const RULE = `End every release note with a line that starts "${CLOSING}".`
export const CORRECTION = `No, that's wrong. Always end a release note with a line that starts "${CLOSING}".`

export const REQUESTS = [
  'the faster invoice export', 'dark mode in the dashboard', 'dropping support for old browsers',
  'single sign-on through the company portal', 'the repaired password reset mail', 'bulk editing of product prices',
  'our new shipping calculator', 'weekly sales digests', 'gift cards at checkout', 'the Spanish translation',
  'stock alerts by text message', 'a search box that forgives typos', 'refunds in two clicks', 'the audit trail for admins',
  'image uploads from phones', 'saved baskets across devices', 'tax rates for Canada', 'barcode scanning in the warehouse',
  'customer reviews with photos', 'pausing a subscription', 'the redesigned order history', 'webhooks for late deliveries',
  'loyalty points', 'printing labels in batches',
].map(subject => `Write a release note for ${subject}.`)

/**
 * Returns a prompt that makes the model call a tool once and then repeat its result.
 * @param {string} tool
 * @param {object} [args]
 * @param {string} [namespace]
 */
export function calling(tool, args = {}, namespace) {
  return `CALL ${Buffer.from(JSON.stringify({ tool, args, namespace })).toString('hex')}`
}

/**
 * @param {any} body
 * @returns {import('./model.mjs').Move}
 */
export function decide(body) {
  /** @type {any[]} */
  const items = body.messages ?? body.input
  const text = items.map(item => textOf(item.content)).join('\n')
  if (text.includes('[skillopt]')) return { text: answerEngine(text) }
  const call = /CALL ([0-9a-f]+)/.exec(text)
  if (call && body.tools?.length) {
    const result = items.flatMap(item => [item, item.content].flat())
      .find(part => part?.role === 'tool' || ['tool_result', 'function_call_output'].includes(part?.type))
    return result ? { text: textOf(result.content ?? result.output) } : JSON.parse(Buffer.from(call[1], 'hex').toString())
  }
  return { text: releaseNote(text.includes(CORRECTION) || text.includes(RULE)) }
}

/** @param {string} prompt */
function answerEngine(prompt) {
  /** @param {string} tag */
  const part = tag => new RegExp(`<${tag}>([^]*?)</${tag}>`).exec(prompt)?.[1] ?? ''
  if (part('conversation')) {
    return JSON.stringify(prompt.includes(CORRECTION) ? [{ quote: CORRECTION, rule: RULE, kind: 'rule' }] : [])
  }
  if (part('failures')) {
    return JSON.stringify([{ op: 'add', content: RULE, triggers: 'release notes', rationale: 'The user asks for it.' }])
  }
  if (part('answer_to_check')) {
    return JSON.stringify({ reason: 'Looked for the line.', applies: true, score: Number(part('answer_to_check').includes(CLOSING)) })
  }
  return releaseNote(prompt.includes(RULE))
}

/** @param {boolean} complete */
function releaseNote(complete) {
  return `This release brings the change to everyone.${complete ? `\n${CLOSING} switch the flag off.` : ''}`
}

/**
 * @param {any} content
 * @returns {string}
 */
function textOf(content) {
  return Array.isArray(content) ? content.map(part => part.text ?? '').join('\n') : content ?? ''
}
