// Who is signed in. All tabs share one cookie, so each must learn when it ends or becomes another user's.
/** @import { Problem, Site } from '../shapes.js' */
/** @import { Workspace } from './workspace.js' */
import * as api from '../base/api.js';
import { Cell } from '../base/cell.js';
import * as kept from '../base/kept.js';
import * as route from './route.js';
import { openWorkspace } from './workspace.js';

/**
 * @typedef {{status: 'out', site: Site, ended: boolean, problem?: Problem}} SignedOut
 * @typedef {{status: 'loading'} | SignedOut | {status: 'in', workspace: Workspace}} Session
 */

const CHECK_MILLIS = 30_000;
/** The class of SQLSTATEs for that. */
const NOT_SIGNED_IN = '28';
const LEFT = 'left';
const otherTabs = new BroadcastChannel('ambit-session');

export const state = new Cell(/** @type {Session} */ ({ status: 'loading' }));

/** @type {Site} */
let site = { demo: null, oidc: false };
let loads = 0;

export async function follow() {
  otherTabs.addEventListener('message', event => (event.data === LEFT ? forget() : load()));
  addEventListener('signed-out', load);
  addEventListener('pageshow', event => event.persisted && load());
  // A session also ends unannounced: with its time, its account or its server.
  addEventListener('focus', check);
  document.addEventListener('visibilitychange', check);
  setInterval(check, CHECK_MILLIS);
  site = await api.site().catch(() => site);
  await load();
}

/** Empties the page before it asks who is signed in, so that nothing of one account stays for the next. */
async function load() {
  const own = ++loads;
  api.actAs('');
  state.set({ status: 'loading' });
  const me = await api.me().catch((/** @type {Problem} */ problem) => problem);
  if (own !== loads) return;
  if (!('key' in me)) {
    const refused = Boolean(me.sqlState?.startsWith(NOT_SIGNED_IN));
    if (refused) kept.keepOnlyDrafts();
    state.set({ status: 'out', site, ended: refused && Boolean(kept.get('user')), problem: refused ? undefined : me });
    return;
  }
  // A tab's storage outlives a reload, and so may have been another user's.
  if (kept.get('user') !== me.key) {
    if (kept.get('user')) route.nameConversation('');
    const wanted = kept.get('user') ? '' : kept.get('route');
    kept.clear();
    kept.set('user', me.key);
    kept.set('route', wanted);
  }
  if (!location.hash) route.replace(kept.get('route') || (me.chat ? '#chat' : '#console'));
  state.set({ status: 'in', workspace: openWorkspace(me, site, api.actAs(me.key)) });
}

function forget() {
  api.actAs('');
  kept.clear();
  route.nameConversation('');
  return load();
}

/** @param {object} credentials */
export async function signIn(credentials) {
  await api.signIn(credentials);
  otherTabs.postMessage(null);
  await load();
}

/** The provider sends the browser back without the part of the URL that says where it was. */
export function signInAtProvider() {
  kept.set('route', location.hash);
  location.assign('auth/sign-in');
}

/**
 * Signs in as one of the demo's accounts, and keeps the console's query for it.
 * @param {string} username
 * @param {string} password
 */
export function switchTo(username, password) {
  if (kept.get('user') !== username) route.nameConversation('');
  kept.set('user', username);
  return signIn({ username, password });
}

export async function signOut() {
  await api.signOut();
  otherTabs.postMessage(LEFT);
  await forget();
}

/** A refusal is announced by the request itself, and any other failure says nothing of the session. */
async function check() {
  const before = state.get();
  if (before.status !== 'in' || document.hidden) return;
  const me = await api.me().catch(() => before.workspace.me);
  if (state.get() === before && JSON.stringify(me) !== JSON.stringify(before.workspace.me)) await load();
}
