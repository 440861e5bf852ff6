/**
 * Reads the memory index straight from its files, as it is wanted on every turn. It finds a
 * project's namespaces as the engine's ProjectScope does.
 */
import { existsSync, readdirSync, realpathSync } from 'node:fs'
import { basename, join, sep } from 'node:path'
import { read, real } from './files.js'
import { branchSuffix, enclosing, hasMark, projectOf, sha256 } from './project.js'

const MAX_CHARACTERS = 16_000
const MAX_MERGED_ENTRY_CHARACTERS = 4096
const BEGIN = '<!-- AUTO-BEGIN -->'
const END = '<!-- AUTO-END -->'
const TITLE = '# [Memory Index - L1]'
const NO_PROJECTS_NAMESPACE = /^(default|sops|pending|archive|tenant__.*__[0-9a-f]{16}(__.+)?)$/i
const NOT_PLAINLY_A_BRANCH = /^[0-9a-f]{16}$|^_|__/

/**
 * Returns the entries and rules that `memory_read index` would give in this folder, or empty text.
 * @param {string} root
 * @param {string} folder
 * @param {import('./project.js').Engine} [engine]
 */
export function memoryIndex(root, folder, engine) {
  try {
    const project = projectOf(realpathSync(folder), engine)
    const outer = enclosing(project).flatMap(each => namespacesOf(root, each, each))
    const indexes = [...new Set([...namespacesOf(root, project, folder), ...outer, '.'])]
      .map(name => readInside(root, name, 'index.txt'))
      .filter(Boolean)
    const index = indexes.length > 1 ? merge(indexes) : indexes[0] ?? ''
    return index.length <= MAX_CHARACTERS ? index : index.replace(
      /(?<=^<!-- AUTO-BEGIN -->\n)[^]*?(?=^<!-- AUTO-END -->)/m,
      'Too many entries to show: call memory_index to shorten the list.\n',
    )
  } catch {
    return '' // Nothing has been remembered yet. A turn must not fail over it.
  }
}

/**
 * Returns one index with every layer's rules, and with their entries in turn while they fit.
 * @param {string[]} indexes top first
 */
function merge(indexes) {
  const layers = indexes.map(parts)
  const entries = new Set(layers
    .flatMap(layer => layer.entries.map((line, turn) => ({ line, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ line }) => line))
  let room = MAX_MERGED_ENTRY_CHARACTERS
  const shown = [...entries].filter(line => line.length < room && (room -= line.length + 1) >= 0)
  const note = shown.length < entries.size ? ['More are left out: use memory_search or memory_list'] : []
  const rules = new Set(layers.map(layer => layer.rules).filter(Boolean))
  return [...layers[0].guidance, BEGIN, ...shown, ...note, END, '[RULES]', ...rules].join('\n')
}

/** @param {string} index */
function parts(index) {
  const lines = index.split('\n').filter(line => line.trim())
  const isMark = (/** @type {string} */ line) => [BEGIN, END, '[RULES]'].includes(line.trim().toUpperCase())
  const end = lines.findIndex(line => line.trim().toUpperCase() === END)
  const isEntry = (/** @type {string} */ line, /** @type {number} */ at) => /^\[L[23]\]/.test(line) && (end < 0 || at < end)
  const head = lines[0].trim().toUpperCase() === TITLE.toUpperCase() ? Math.max(1, lines.findIndex(isMark)) : 0
  return {
    guidance: lines.slice(0, head),
    entries: lines.filter(isEntry),
    rules: lines.filter((line, at) => at >= head && !isMark(line) && !isEntry(line, at)).join('\n'),
  }
}

/**
 * Returns the project's namespaces, the current branch's first.
 * @param {string} root
 * @param {string} project a real path
 * @param {string} folder the path it was reached by
 */
function namespacesOf(root, project, folder) {
  const names = readdirSync(root).sort().filter(name => /^[\p{L}\p{M}\p{N}_-]+$/u.test(name) && !NO_PROJECTS_NAMESPACE.test(name))
  const former = formerPaths(root, project, ['.', ...names])
  const paths = [...realpathSync(folder) === project ? [folder] : [], project, ...former]
  const own = [project, ...former].map(path => spellings(`${basename(path).slice(0, 80)}__${sha256(path).slice(0, 16)}`)[1])
  const onThisBranch = (/** @type {string} */ path) => spellings(basename(path) + branchSuffix(folder))
  const current = paths.flatMap(onThisBranch)
  const isThis = (/** @type {string} */ path) =>
    path === project || former.includes(path) || (folderName(path) === basename(project) && !existsSync(path))
  const claimants = (/** @type {string} */ name) => notes(root, name)?.map(entry => entry?.writtenBy)
    .filter(path => typeof path === 'string' && suffixes(name, path).length > 0)
  const owned = names.filter(name => {
    const after = paths.flatMap(path => suffixes(name, path))
    if (own.includes(name) || after.length === 0) return own.includes(name)
    const writers = claimants(name)
    return writers?.length === 0
      ? after.some(suffix => !NOT_PLAINLY_A_BRANCH.test(suffix)) || current.includes(name)
      : writers?.some(isThis)
  })
  return [
    ...owned.sort((a, b) => Number(current.includes(b)) - Number(current.includes(a))),
    ...onThisBranch(folder).filter(name => names.includes(name) && claimants(name)?.length === 0),
  ]
}

/**
 * Returns the paths, now gone, from which the project's repository has written.
 * @param {string} root
 * @param {string} project
 * @param {string[]} namespaces
 */
function formerPaths(root, project, namespaces) {
  const isOurs = hasMark(project)
  return [...new Set(namespaces.flatMap(name => notes(root, name) ?? [])
    .flatMap(entry => Object.entries(entry?.repositories ?? {}))
    .filter(([path, mark]) => isOurs(mark) && !existsSync(path))
    .map(([path]) => path))]
}

/**
 * @param {string} root
 * @param {string} namespace
 * @returns {any[] | undefined} the attributes of its entries, unless they cannot be read
 */
function notes(root, namespace) {
  try {
    const { facts, sops } = JSON.parse(readInside(root, namespace, 'memory-meta.json') || '{}')
    return [facts, sops].flatMap(layer => Object.values(layer ?? {}))
  } catch {
    return undefined
  }
}

/**
 * Returns what follows `<folder>__` in a name, or empty text for `<folder>` alone.
 * @param {string} namespace
 * @param {string} path
 */
function suffixes(namespace, path) {
  const name = namespace.toLowerCase()
  return [
    ...spellings(folderName(path)).filter(whole => whole === name),
    ...spellings(`${folderName(path)}__`).filter(start => name.startsWith(start)),
  ].map(start => name.slice(start.length))
}

/** @param {string} text */
function spellings(text) {
  return [/[^\p{L}\p{M}\p{N}_-]+/gu, /[^a-z0-9_-]+/g]
    .map(others => text.toLowerCase().replace(others, '-').replace(/^-+|-+$/g, ''))
}

/**
 * Returns empty text for a file that a link leads out of the root.
 * @param {string} root
 * @param {string} namespace
 * @param {string} name
 */
function readInside(root, namespace, name) {
  const file = real(root, join(namespace, name))
  return file.startsWith(realpathSync(root) + sep) ? read(file) : ''
}

/** @param {string} path which may come from another system */
function folderName(path) {
  return path.replace(/^.*[\\/]/s, '')
}
