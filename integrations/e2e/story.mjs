/**
 * What the user asks and how the scripted model behaves. The model forgets a closing line until a
 * rule in its prompt asks for it, so the night can pass the gate only by writing that rule.
 */

/** @typedef {import('./model.mjs').Call} Call */

export const BETWEEN_RESULTS = '\n=====\n'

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
  return callingInTurn({ tool, args, namespace })
}

/**
 * Returns a prompt that makes the model make these calls and then repeat their results.
 * @param {(Call | Call[])[]} messages a list stands for several calls in one message
 */
export function callingInTurn(...messages) {
  return `CALL ${Buffer.from(JSON.stringify(messages.map(calls => [calls].flat()))).toString('hex')}`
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
  const script = /CALL ([0-9a-f]+)/.exec(text)
  if (script && body.tools?.length) {
    const results = items.flatMap(item => [item, item.content].flat())
      .filter(part => part?.role === 'tool' || /^tool_result$|_call_output$/.test(part?.type))
      .map(result => textOf(result.content ?? result.output))
    /** @type {Call[][]} */
    const messages = JSON.parse(Buffer.from(script[1], 'hex').toString())
    return messages.find((_calls, at) => messages.slice(0, at).flat().length === results.length) ?? { text: results.join(BETWEEN_RESULTS) }
  }
  return { text: releaseNote(text.includes(CORRECTION) || text.includes(RULE)) }
}

/** @param {string} prompt */
function answerEngine(prompt) {
  /** @param {string} tag */
  const part = tag => new RegExp(`<${tag}>([^]*?)</${tag}>`).exec(prompt)?.[1] ?? ''
  /**
   * @param {string} tag
   * @param {string} words
   */
  const numbersOf = (tag, words) => part(tag).split('\n').filter(line => line.includes(words)).map(line => Number(/\d+/.exec(line)))
  if (part('conversation')) {
    const quotes = numbersOf('conversation', CORRECTION).map(message => ({ message, text: CORRECTION }))
    return JSON.stringify({ lessons: quotes.length ? [{ quotes, rule: RULE, basis: 'said', scope: 'project' }] : [] })
  }
  if (part('requests')) return JSON.stringify({ L1: numbersOf('requests', 'Write a release note') })
  if (part('rules_to_check')) return JSON.stringify({ checks: {} })
  if (part('answer_to_check')) {
    const done = part('answer_to_check').includes(CLOSING)
    return JSON.stringify({ required: 'a closing line', done: done ? CLOSING : 'nothing', score: Number(done) })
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
