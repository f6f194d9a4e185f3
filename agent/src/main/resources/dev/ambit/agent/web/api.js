// The server's routes. A failure is thrown as a Problem.
/** @import { AnswerEvent, Conversation, Demo, Me, Result, Table, Turn } from './shapes.js' */
import { t } from './words.js';

/** The user whom the page shows, and what ends the requests that are made as them. */
let acting = { user: '', requests: new AbortController() };

/**
 * Ends all requests under way, and has the server refuse later ones if the cookie is not this user's.
 * @param {string} user the user's key, or empty for nobody
 */
export function actAs(user) {
  acting.requests.abort();
  acting = { user, requests: new AbortController() };
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {{signal?: AbortSignal, accept?: string}} [options]
 */
async function send(method, path, body, options = {}) {
  const { user, requests } = acting;
  const signingIn = method === 'POST' && path === 'session';
  const response = await fetch(`api/${path}`, {
    method,
    body: body && JSON.stringify(body),
    signal: options.signal ? AbortSignal.any([options.signal, requests.signal]) : requests.signal,
    headers: {
      'Content-Type': 'application/json',
      Accept: options.accept ?? 'application/json',
      ...(user && { 'Ambit-User': encodeURIComponent(user) }),
    },
  });
  if (response.ok) return response;
  if (response.status === 401 && user && !signingIn) dispatchEvent(new Event('signed-out'));
  throw (await response.json().catch(() => ({}))).error ?? { message: `HTTP ${response.status}` };
}

/** @param {string} path */
const get = async path => (await send('GET', path)).json();

/** @type {() => Promise<{demo: Demo | null, oidc: boolean}>} */
export const site = () => get('site');
/** @type {() => Promise<Me>} */
export const me = () => get('me');
/** @type {() => Promise<Table[]>} */
export const tables = async () => (await get('tables')).tables;
/** @type {() => Promise<Conversation[]>} */
export const conversations = async () => (await get('conversations')).conversations;
/** @type {(id: string) => Promise<Turn[]>} */
export const turns = async id => (await get(`conversations/${id}`)).turns;
/** @param {string} id */
export const removeConversation = id => send('DELETE', `conversations/${id}`);
/** @param {object} credentials */
export const signIn = credentials => send('POST', 'session', credentials);
export const signOut = () => send('DELETE', 'session');
/** @type {(sql: string) => Promise<Result>} */
export const query = async sql => (await send('POST', 'query', { sql })).json();
/** @param {string} sql */
export const csv = async sql => (await send('POST', 'query', { sql }, { accept: 'text/csv' })).blob();

/**
 * @param {string} question
 * @param {string | undefined} conversation
 * @param {AbortSignal} signal
 * @param {(event: AnswerEvent) => void} onEvent
 */
export async function ask(question, conversation, signal, onEvent) {
  const response = await send('POST', 'chat', { question, conversation }, { signal });
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const blocks = (rest + part.value).split('\n\n');
    rest = blocks.pop() ?? '';
    for (const block of blocks) {
      const [, name, data] = block.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
      if (name === 'done') return;
      if (name === 'error') throw JSON.parse(data);
      if (name) onEvent(/** @type {AnswerEvent} */ ({ name, data: JSON.parse(data) }));
    }
  }
  throw { message: t('brokeOff') };
}
