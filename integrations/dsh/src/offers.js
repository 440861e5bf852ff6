/** Says that offers are waiting, without starting the engine. */
import { realpathSync } from 'node:fs'
import { join } from 'node:path'
import { read } from './files.js'
import { OWN_FOLDER, projectOf } from './project.js'

/**
 * Returns one line, or empty text. The count's file may have come with a cloned repository, so
 * nothing but a number is taken from it.
 * @param {string} folder
 * @param {import('./project.js').Engine} engine
 */
export function waitingOffers(folder, engine) {
  try {
    const count = read(join(projectOf(realpathSync(folder), engine), OWN_FOLDER, 'staging/.offers'))
    return /^[1-9]\d{0,3}$/.test(count)
      ? `skillopt: ${count} ${count === '1' ? 'offer is' : 'offers are'} waiting. Ask to go through them, or run skillopt review.`
      : ''
  } catch {
    return '' // A turn must not fail over it.
  }
}
