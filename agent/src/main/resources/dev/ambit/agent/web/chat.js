// The chat and its history.
import * as api from './api.js';
import { h, show } from './dom.js';
import { markdown } from './markdown.js';
import { problem, resultCard } from './result.js';
import { knows, t } from './words.js';

const NEAR_END = 160;
const stepName = call => t(knows(call.tool) ? call.tool : 'thinking');

function outcome(call) {
  if (call.result) return resultCard(call.result);
  return call.error
    ? h('details', { class: 'step' }, h('summary', {}, t('refused')), h('pre', {}, call.arguments), problem(call.error))
    : h('p', { class: 'step' }, stepName(call));
}

const words = text => h('div', { class: 'words' }, markdown(text));
const turnElement = (question, ...parts) => h('article', { class: 'turn' }, h('p', { class: 'question' }, question), parts);

const storedTurn = turn => turnElement(turn.question,
  turn.rounds.map(round => [words(round.text), round.calls.map(outcome)]), turn.error && problem(turn.error));

/** A turn that grows with the events of its answer. */
function liveTurn(question) {
  const status = h('p', { class: 'step busy', role: 'status' }, t('thinking'));
  let text = '';
  let current = words('');
  const on = {
    text: data => show(current, markdown(text += data.text)),
    retry: () => show(current, text = ''),
    call: data => show(status, stepName(data)),
    result: data => {
      status.before(outcome(data), current = words(text = ''));
      show(status, t('thinking'));
    },
  };
  return { element: turnElement(question, current, status), on, end: last => status.replaceWith(last) };
}

function withoutModel() {
  const element = h('main', { class: 'page', id: 'chat-view' }, h('div', { class: 'welcome' },
    h('h2', {}, t('noModel')), h('p', { class: 'muted' }, t('noModelHow')),
    h('pre', {}, 'AMBIT_LLM_BASE_URL=https://HOST/v1\nAMBIT_LLM_MODEL=NAME\nAMBIT_LLM_API_KEY=KEY')));
  return { element, stop() {} };
}

export function chatView(me) {
  if (!me.chat) return withoutModel();
  let conversation;
  let running;
  const list = h('ul');
  const turns = h('div', { class: 'column' });
  const scroller = h('div', { class: 'page' }, turns);
  const button = h('button', { class: 'primary', id: 'send', onclick: () => (running ? stop() : ask()) }, t('send'));
  const input = h('textarea', {
    id: 'question', rows: 1, placeholder: t('askHere'), 'aria-label': t('askHere'),
    onkeydown: event => {
      // While an input method composes Chinese, Enter only picks a word.
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      if (!running) ask();
    },
  });
  const history = h('aside', {},
    h('div', { class: 'bar' },
      h('button', { id: 'new-chat', onclick: () => open() }, `+ ${t('newChat')}`),
      h('button', { class: 'quiet narrow', onclick: () => history.classList.toggle('open') }, t('history'))),
    list);
  const stop = () => running?.abort();

  async function ask() {
    const question = input.value.trim();
    if (!question) return;
    const turn = liveTurn(question);
    let accepted = false;
    turn.on.start = data => {
      accepted = true;
      conversation = data.conversation;
      listConversations();
    };
    turns.querySelector('.welcome')?.remove();
    turns.append(turn.element);
    scroller.scrollTop = scroller.scrollHeight;
    input.value = '';
    running = new AbortController();
    show(button, t('stop'));
    try {
      await api.ask(question, conversation, running.signal, (name, data) => {
        const following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END;
        turn.on[name]?.(data);
        if (following) scroller.scrollTop = scroller.scrollHeight;
      });
      turn.end('');
    } catch (error) {
      turn.end(error.name === 'AbortError' ? h('p', { class: 'step' }, t('stopped')) : problem(error));
      if (!accepted) input.value ||= question;
    }
    running = null;
    show(button, t('send'));
  }

  async function open(id) {
    stop();
    conversation = id;
    history.classList.remove('open');
    const content = id
      ? await api.get(`conversations/${id}`).then(stored => stored.turns.map(storedTurn), problem)
      : h('div', { class: 'welcome' }, h('h2', {}, t('welcome')), h('p', { class: 'muted' }, t('welcomeMore')));
    if (conversation !== id) return;
    show(turns, content);
    listConversations();
  }

  async function remove(id) {
    if (!confirm(t('confirmDelete'))) return;
    await api.remove(`conversations/${id}`);
    await (id === conversation ? open() : listConversations());
  }

  async function listConversations() {
    const item = ({ id, title }) => h('li', { 'aria-current': id === conversation && 'true' },
      h('button', { class: 'quiet title', title, onclick: () => open(id) }, title),
      h('button', { class: 'quiet remove', 'aria-label': t('delete'), onclick: () => remove(id) }, '×'));
    show(list, await api.get('conversations').then(all => all.conversations.map(item), problem));
  }

  open();
  const composer = h('div', { class: 'column' }, h('div', { class: 'card composer' }, input, button));
  return { element: h('main', { class: 'chat', id: 'chat-view' }, history, h('div', { class: 'talk' }, scroller, composer)), stop };
}
