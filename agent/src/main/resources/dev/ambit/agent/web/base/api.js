// The server's routes. A failure is thrown as a Problem.
/** @import { AnswerEvent, Conversation, Me, MetricRequest, Problem, Result, Site, Table, Turn } from '../shapes.js' */

/** @type {Problem} */
export const UNREACHABLE = { sqlState: 'offline', message: '' };

/** The user whom the page shows, and what ends the requests that are made as them. */
let acting = { user: '', requests: new AbortController() };

/**
 * Ends all requests under way, and has the server refuse later ones if the cookie is not this user's.
 * @param {string} user the user's key, or empty for nobody
 * @returns {AbortSignal} ends with the next call
 */
export function actAs(user) {
  acting.requests.abort();
  acting = { user, requests: new AbortController() };
  return acting.requests.signal;
}

/** A browser says no more of a lost connection than that a fetch failed. */
function unreachable() {
  return Promise.reject(UNREACHABLE);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
async function send(method, path, body, signal) {
  const { user, requests } = acting;
  const signingIn = method === 'POST' && path === 'session';
  const response = await fetch(`api/${path}`, {
    method,
    body: body && JSON.stringify(body),
    signal: signal ? AbortSignal.any([signal, requests.signal]) : requests.signal,
    headers: { 'Content-Type': 'application/json', ...(user && { 'Ambit-User': encodeURIComponent(user) }) },
  }).catch(unreachable);
  if (response.ok) return response;
  if (response.status === 401 && user && !signingIn) dispatchEvent(new Event('signed-out'));
  // Any other reply is a proxy's.
  throw (await response.json().catch(() => ({}))).error ?? { ...UNREACHABLE, message: `HTTP ${response.status}` };
}

/** @param {Promise<Response>} request */
const json = async request => (await request).json().catch(unreachable);
/** @param {string} path */
const get = path => json(send('GET', path));
/** @param {string} id */
const pathOf = id => `conversations/${encodeURIComponent(id)}`;

/** @type {() => Promise<Site>} */
export const site = () => get('site');
/** @type {() => Promise<Me>} */
export const me = () => get('me');
/** @param {object} credentials */
export const signIn = credentials => send('POST', 'session', credentials);
export const signOut = () => send('DELETE', 'session');

/** @type {() => Promise<Table[]>} */
export const tables = async () => (await get('tables')).tables;
/** @type {(sql: string, signal: AbortSignal) => Promise<Result>} */
export const query = (sql, signal) => json(send('POST', 'query', { sql }, signal));
/** @type {(request: MetricRequest, signal: AbortSignal) => Promise<Result>} */
export const metrics = (request, signal) => json(send('POST', 'metrics', request, signal));
/** @type {(sql: string, format: string) => Promise<Blob>} */
export const download = async (sql, format) => (await send('POST', 'download', { sql, format })).blob().catch(unreachable);

/** @type {() => Promise<Conversation[]>} */
export const conversations = async () => (await get('conversations')).conversations;
/** @type {(id: string) => Promise<{turns: Turn[], running?: string}>} */
export const conversation = id => get(pathOf(id));
/** @param {string} id */
export const removeConversation = id => send('DELETE', pathOf(id));
/** @param {string} id */
export const stopAnswer = id => send('DELETE', `${pathOf(id)}/answer`);
/** @type {(question: string, conversation?: string) => AsyncGenerator<AnswerEvent>} */
export const ask = (question, conversation) => events(send('POST', 'chat', { question, conversation, background: true }));
/** @param {string} id */
export const joinAnswer = id => events(send('GET', `${pathOf(id)}/answer`));

/**
 * @param {Promise<Response>} request
 * @returns {AsyncGenerator<AnswerEvent>}
 */
async function* events(request) {
  const reader = /** @type {ReadableStream} */ ((await request).body).pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (;;) {
    const part = await reader.read().catch(unreachable);
    if (part.done) throw UNREACHABLE;
    const blocks = (rest + part.value).split('\n\n');
    rest = blocks.pop() ?? '';
    for (const block of blocks) {
      const [, name, data] = block.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
      if (name === 'done') return;
      if (name === 'error') throw JSON.parse(data);
      if (name) yield /** @type {AnswerEvent} */ ({ name, data: JSON.parse(data) });
    }
  }
}
