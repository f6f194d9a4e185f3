// Who is signed in. All tabs share one cookie, so each must learn when it ends or becomes another user's.
/** @import { Me, Problem } from './shapes.js' */
import * as api from './api.js';

const CHECK_MILLIS = 30_000;
/** The class of SQLSTATEs for that. */
const NOT_SIGNED_IN = '28';
const otherTabs = new BroadcastChannel('ambit-session');

/** @type {Me | null} */
let shown = null;
/** @type {(me: Me | null) => void} */
let draw = () => {};
let loads = 0;

/**
 * Has the page drawn now, and anew whenever the user or their access changes.
 * @param {(me: Me | null) => void} drawFor is given null if nobody is signed in
 */
export function follow(drawFor) {
  draw = drawFor;
  otherTabs.addEventListener('message', load);
  addEventListener('signed-out', load);
  addEventListener('pageshow', event => event.persisted && load());
  // A session also ends unannounced: with its time, its account or its server.
  addEventListener('focus', check);
  document.addEventListener('visibilitychange', check);
  setInterval(check, CHECK_MILLIS);
  load();
}

/** Empties the page before it asks who is signed in, so that nothing of one account stays for the next. */
export async function load() {
  const own = ++loads;
  shown = null;
  api.actAs('');
  document.body.replaceChildren();
  const me = await api.me().catch((/** @type {Problem} */ error) => {
    if (error.sqlState?.startsWith(NOT_SIGNED_IN)) sessionStorage.clear();
    return null;
  });
  if (own !== loads) return;
  // A tab's storage outlives a reload, and so may have been another user's.
  if (me && sessionStorage.getItem('user') !== me.key) {
    sessionStorage.clear();
    sessionStorage.setItem('user', me.key);
  }
  shown = me;
  api.actAs(me?.key ?? '');
  draw(me);
}

/** @param {object} credentials */
export async function signIn(credentials) {
  await api.signIn(credentials);
  otherTabs.postMessage(null);
  await load();
}

/**
 * Signs in as one of the demo's accounts, and keeps the console's query for it.
 * @param {string} username
 * @param {string} password
 */
export function switchTo(username, password) {
  sessionStorage.setItem('user', username);
  return signIn({ username, password });
}

export async function signOut() {
  await api.signOut();
  otherTabs.postMessage(null);
  await load();
}

/** A refusal is announced by the request itself, and any other failure says nothing of the session. */
async function check() {
  const before = shown;
  if (!before || document.hidden) return;
  const me = await api.me().catch(() => before);
  if (shown === before && JSON.stringify(me) !== JSON.stringify(before)) await load();
}
