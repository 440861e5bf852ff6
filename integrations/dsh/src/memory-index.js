/** Reads the memory index straight from its file, as it is wanted on every turn. */
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve, sep } from 'node:path'

const MAX_CHARACTERS = 16_000
const PARTS_OF_THE_LAYOUT = ['', 'default', 'sops', 'pending', 'archive']

/**
 * Returns the index that `memory_read index` would find for this project, or empty text.
 * @param {string} root
 * @param {string} project
 */
export function memoryIndex(root, project) {
  try {
    const file = realpathSync(join(namespaceFolder(root, project), 'index.txt'))
    if (!file.startsWith(realpathSync(root) + sep)) return ''
    const index = readFileSync(file, 'utf8').replaceAll('\r\n', '\n').trim()
    return index.length <= MAX_CHARACTERS ? index : index.replace(
      /(?<=^<!-- AUTO-BEGIN -->\n)[^]*?(?=^<!-- AUTO-END -->)/m,
      'Too many entries to show: call memory_index to shorten the list.\n',
    )
  } catch {
    return '' // Nothing has been remembered yet. A turn must not fail over it.
  }
}

/**
 * Chooses as the engine's Namespaces class does.
 * @param {string} root
 * @param {string} project
 */
function namespaceFolder(root, project) {
  const own = (basename(project) + branchSuffix(project)).toLowerCase()
  return [/[^\p{L}\p{M}\p{N}_-]+/gu, /[^a-z0-9_-]+/g]
    .map(others => own.replace(others, '-').replace(/^-+|-+$/g, ''))
    .filter(name => !PARTS_OF_THE_LAYOUT.includes(name))
    .map(name => join(root, name))
    .find(folder => existsSync(folder)) ?? root
}

/**
 * @param {string} folder
 * @returns {string}
 */
function branchSuffix(folder) {
  let git = join(folder, '.git')
  if (statSync(git, { throwIfNoEntry: false })?.isFile()) {
    git = resolve(folder, readFileSync(git, 'utf8').replace(/^gitdir:/, '').trim())
  }
  if (existsSync(join(git, 'HEAD'))) {
    const branch = /^ref: refs\/heads\/(.*)/.exec(readFileSync(join(git, 'HEAD'), 'utf8'))
    return branch ? `__${branch[1]}` : ''
  }
  return dirname(folder) === folder ? '' : branchSuffix(dirname(folder))
}
