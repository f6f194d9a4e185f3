// The server's routes. A failure is thrown as {sqlState, message, hint, position}.
import { t } from './words.js';

async function send(method, path, body, options = {}) {
  const response = await fetch(`api/${path}`, {
    method,
    body: body && JSON.stringify(body),
    signal: options.signal,
    headers: { 'Content-Type': 'application/json', Accept: options.accept ?? 'application/json' },
  });
  if (response.ok) return response;
  if (response.status === 401 && path !== 'session' && path !== 'me') dispatchEvent(new Event('signed-out'));
  throw (await response.json().catch(() => ({}))).error ?? { message: `HTTP ${response.status}` };
}

export const get = async path => (await send('GET', path)).json();
export const remove = path => send('DELETE', path);
export const signIn = credentials => send('POST', 'session', credentials);
export const query = async sql => (await send('POST', 'query', { sql })).json();
export const csv = async sql => (await send('POST', 'query', { sql }, { accept: 'text/csv' })).blob();

/** Calls onEvent(name, data) for each event of the answer. */
export async function ask(question, conversation, signal, onEvent) {
  const response = await send('POST', 'chat', { question, conversation }, { signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const blocks = (rest + part.value).split('\n\n');
    rest = blocks.pop();
    for (const block of blocks) {
      const [, name, data] = block.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
      if (name === 'done') return;
      if (name === 'error') throw JSON.parse(data);
      if (name) onEvent(name, JSON.parse(data));
    }
  }
  throw { message: t('brokeOff') };
}
