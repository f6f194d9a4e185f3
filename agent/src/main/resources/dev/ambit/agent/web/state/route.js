// Where the user is. The URL is its only home, so a reload, a link and the back button all work.
import { Cell } from '../base/cell.js';

/** @typedef {'chat' | 'console' | 'schema'} View */

/** @type {View[]} */
export const VIEWS = ['chat', 'console', 'schema'];

export const view = new Cell(/** @type {View} */ ('chat'));
/** Empty for a new one. It stays what it was while another view is shown. */
export const conversation = new Cell('');

function read() {
  const [name, id = ''] = location.hash.slice(1).split('/');
  const shown = VIEWS.find(each => each === name) ?? 'chat';
  if (shown === 'chat') conversation.set(id);
  view.set(shown);
}

/** @param {View} name */
export const linkTo = name => (name === 'chat' && conversation.get() ? `#chat/${conversation.get()}` : `#${name}`);

/**
 * Goes somewhere without a new entry in the browser's history.
 * @param {string} hash
 */
export function replace(hash) {
  history.replaceState(null, '', hash);
  read();
}

/** @param {string} id */
export function nameConversation(id) {
  conversation.set(id);
  if (view.get() === 'chat') replace(linkTo('chat'));
}

addEventListener('hashchange', read);
read();
