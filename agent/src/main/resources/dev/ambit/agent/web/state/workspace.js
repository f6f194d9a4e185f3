// All that the page knows for one signed-in user. It is dropped as a whole when they go, or their access changes.
/** @import { Me, Problem, Site } from '../shapes.js' */
import { Cell } from '../base/cell.js';
import { Catalog } from './catalog.js';
import { Chat } from './chat.js';
import { Console } from './console.js';

/**
 * @typedef {{what: string, problem: Problem}} Failure something that the user asked for and that did not happen; `what` is a word's key
 * @typedef {ReturnType<typeof openWorkspace>} Workspace
 */

/**
 * @param {Me} me
 * @param {Site} site
 * @param {AbortSignal} alive ends when the workspace is dropped
 */
export function openWorkspace(me, site, alive) {
  const failure = new Cell(/** @type {Failure | null} */ (null));
  return { me, site, failure, chat: new Chat(failure, alive), console: new Console(), catalog: new Catalog() };
}
