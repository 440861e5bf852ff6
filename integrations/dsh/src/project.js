/** Finds a folder's project as the engine's ProjectFolders does, without starting it or git. */
import { createHash } from 'node:crypto'
import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, dirname, join, relative, sep } from 'node:path'
import { ancestors, read, real } from './files.js'

/**
 * @typedef {object} Engine how the engine is started
 * @property {boolean} [named] whether the folder is passed as `--project`
 * @property {string} [stateDir] its `state_dir`
 */

export const OWN_FOLDER = '.skillopt-sleep'

/**
 * Returns the repository's main checkout, or the nearest folder that keeps state of its own.
 * @param {string} start a real path
 * @param {Engine} [engine]
 */
export function projectOf(start, { named = false, stateDir = join(homedir(), OWN_FOLDER) } = {}) {
  const above = shortOfHome(start)
  const top = checkoutOf(start)
  if (!top || (top !== start && named)) return start
  const main = mainCheckout(top)
  const hasState = (/** @type {string} */ folder) => existsSync(join(stateDir, 'projects',
    `${basename(folder).replace(/[^\w-]+/g, '_').slice(0, 40)}-${sha256(folder).slice(0, 12)}`))
  const has = (/** @type {string} */ folder, /** @type {string[]} */ ...names) =>
    names.some(name => existsSync(join(folder, OWN_FOLDER, name)))
  for (const folder of above.slice(0, above.indexOf(top) + 1)) {
    const twin = join(main, relative(top, folder))
    const checkedOutCopy = folder !== twin && !has(folder, 'staging') &&
      [folder, twin].every(each => has(each, 'config.json', 'config.yaml', 'config.yml'))
    if (hasState(folder) || (has(folder, '.') && !checkedOutCopy)) return folder
    if (hasState(twin) || has(twin, '.')) return twin
  }
  return main
}

/**
 * Returns the folders that one outside git lies in, the nearest first.
 * @param {string} project a real path
 */
export function enclosing(project) {
  return checkoutOf(project) ? [] : shortOfHome(project).slice(1)
}

/** @param {string} start */
function shortOfHome(start) {
  const home = existsSync(homedir()) ? realpathSync(homedir()) : homedir()
  return ancestors(start).filter(folder => !join(home, sep).startsWith(join(folder, sep)))
}

/**
 * A repository that somebody else has put above the folder does not count.
 * @param {string} start
 */
function checkoutOf(start) {
  const top = shortOfHome(start).find(folder => existsSync(join(folder, '.git')))
  return top && (top === start || lstatSync(join(top, '.git')).uid === statSync(start).uid) ? top : undefined
}

/**
 * Returns a worktree's folder as it is in the main checkout, and any other folder as it is.
 * @param {string} folder a real path
 */
export function inMainCheckout(folder) {
  const top = ancestors(folder).find(each => existsSync(join(each, '.git')))
  return top ? join(mainCheckout(top), relative(top, folder)) : folder
}

/**
 * A worktree belongs to a repository only if that names the worktree too.
 * @param {string} top
 */
function mainCheckout(top) {
  const admin = gitFolder(top)
  if (basename(dirname(admin)) !== 'worktrees' || real(admin, read(join(admin, 'gitdir'))) !== join(top, '.git')) return top
  const shared = dirname(dirname(admin))
  const config = read(join(shared, 'config'))
  if (basename(shared) === '.git' && !/^\s*bare\s*=\s*true/im.test(config)) return dirname(shared)
  const submodule = real(shared, /^\s*worktree\s*=[ \t]*"?([^"\n]*)/im.exec(config)?.[1].trim() ?? '.')
  return gitFolder(submodule) === shared ? submodule : top
}

/**
 * Returns a test of whether one of the engine's marks, which hold an inode and a time, is this repository's.
 * @param {string} project
 * @returns {(mark: unknown) => boolean}
 */
export function hasMark(project) {
  if (!existsSync(join(project, '.git/description'))) return () => false
  const { ino, mtimeMs } = statSync(join(project, '.git/description'), { bigint: true })
  return mark => Date.parse(String(mark).split(`,ino=${ino}) `)[1]) === Number(mtimeMs)
}

/** @param {string} project */
export function branchSuffix(project) {
  const head = ancestors(project).map(folder => read(join(gitFolder(folder), 'HEAD'))).find(Boolean)
  return head?.startsWith('ref: refs/heads/') ? head.replace('ref: refs/heads/', '__') : ''
}

/** @param {string} top */
function gitFolder(top) {
  const pointer = read(join(top, '.git'))
  return pointer.startsWith('gitdir:') ? real(top, pointer.slice('gitdir:'.length).trim()) : join(top, '.git')
}

/** @param {string} text */
export function sha256(text) {
  return createHash('sha256').update(text).digest('hex')
}
