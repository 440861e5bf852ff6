/** Paths and small files, read without failing on what is absent. */
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, resolve } from 'node:path'

/**
 * @param {string} folder
 * @returns {string[]} the folder and those above it
 */
export function ancestors(folder) {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))]
}

/**
 * Returns a file's text without a byte order mark or CR, or empty text if there is no such file.
 * @param {string} file
 */
export function read(file) {
  return existsSync(file) && statSync(file).isFile() ? readFileSync(file, 'utf8').replace(/\r\n?/g, '\n').trim() : ''
}

/**
 * @param {string} base
 * @param {string} path
 */
export function real(base, path) {
  const absolute = resolve(base, path)
  return existsSync(absolute) ? realpathSync(absolute) : absolute
}
