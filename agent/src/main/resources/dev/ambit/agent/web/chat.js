// The chat and its history.
/** @import { AnswerEvent, Call, Conversation, Me, Problem, Turn } from './shapes.js' */
/** @import { Children } from './dom.js' */
import * as api from './api.js';
import { h, show } from './dom.js';
import { markdown } from './markdown.js';
import { problem, resultCard } from './result.js';
import { knows, t } from './words.js';

const NEAR_END = 160;
/** @param {Call} call */
const stepName = call => t(knows(call.tool) ? call.tool : 'thinking');

/** @param {Call} call */
function outcome(call) {
  if (call.result) return resultCard(call.result);
  return call.error
    ? h('details', { class: 'step' }, h('summary', {}, t('refused')), h('pre', {}, call.arguments), problem(call.error))
    : h('p', { class: 'step' }, stepName(call));
}

/** @param {string} text */
const words = text => h('div', { class: 'words' }, markdown(text));
/** @type {(question: string, ...parts: Children) => HTMLElement} */
const turnElement = (question, ...parts) => h('article', { class: 'turn' }, h('p', { class: 'question' }, question), parts);

/**
 * @param {Turn} turn
 * @param {(question: string) => void} askAgain
 */
function storedTurn({ question, rounds, error, withheld }, askAgain) {
  if (withheld) {
    return turnElement(question, h('div', { class: 'card bar withheld' },
      h('span', { class: 'muted' }, t('withheld')), h('button', { onclick: () => askAgain(question) }, t('runAgain'))));
  }
  return turnElement(question, rounds.map(round => [words(round.text), round.calls.map(outcome)]), error && problem(error));
}

/**
 * A turn that grows with the events of its answer.
 * @param {string} question
 */
function liveTurn(question) {
  const status = h('p', { class: 'step busy', role: 'status' }, t('thinking'));
  let text = '';
  let current = words('');
  /** @param {AnswerEvent} event */
  const on = event => {
    switch (event.name) {
      case 'text': return show(current, markdown(text += event.data.text));
      case 'retry': return show(current, text = '');
      case 'call': return show(status, stepName(event.data));
      case 'result':
        status.before(outcome(event.data), current = words(text = ''));
        return show(status, t('thinking'));
    }
  };
  /** @param {Node | string} last */
  const end = last => status.replaceWith(last);
  return { element: turnElement(question, current, status), on, end };
}

function withoutModel() {
  const element = h('main', { class: 'page', id: 'chat-view' }, h('div', { class: 'welcome' },
    h('h2', {}, t('noModel')), h('p', { class: 'muted' }, t('noModelHow')),
    h('pre', {}, 'AMBIT_LLM_BASE_URL=https://HOST/v1\nAMBIT_LLM_MODEL=NAME\nAMBIT_LLM_API_KEY=KEY')));
  return { element };
}

/** @param {Me} me */
export function chatView(me) {
  if (!me.chat) return withoutModel();
  /** @type {string | undefined} */
  let conversation;
  /** @type {AbortController | undefined} */
  let running;
  const list = h('ul');
  const turns = h('div', { class: 'column' });
  const scroller = h('div', { class: 'page' }, turns);
  const button = h('button', { class: 'primary', id: 'send', onclick: () => (running ? stop() : send()) }, t('send'));
  const input = h('textarea', {
    id: 'question', rows: 1, placeholder: t('askHere'), 'aria-label': t('askHere'),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      // While an input method composes Chinese, Enter only picks a word.
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      send();
    },
  });
  /** @type {HTMLElement} */
  const history = h('aside', {},
    h('div', { class: 'bar' },
      h('button', { id: 'new-chat', onclick: () => open() }, `+ ${t('newChat')}`),
      h('button', { class: 'quiet narrow', onclick: () => history.classList.toggle('open') }, t('history'))),
    list);
  const stop = () => running?.abort();

  function send() {
    const question = input.value.trim();
    if (!question || running) return;
    input.value = '';
    ask(question);
  }

  /** @param {string} question */
  async function ask(question) {
    if (running) return;
    const turn = liveTurn(question);
    let accepted = false;
    turns.querySelector('.welcome')?.remove();
    turns.append(turn.element);
    scroller.scrollTop = scroller.scrollHeight;
    running = new AbortController();
    show(button, t('stop'));
    try {
      await api.ask(question, conversation, running.signal, event => {
        if (event.name === 'start') {
          accepted = true;
          conversation = event.data.conversation;
          listConversations();
        }
        const following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END;
        turn.on(event);
        if (following) scroller.scrollTop = scroller.scrollHeight;
      });
      turn.end('');
    } catch (error) {
      turn.end(running.signal.aborted ? h('p', { class: 'step' }, t('stopped')) : problem(/** @type {Problem} */ (error)));
      if (!accepted) input.value ||= question;
    }
    running = undefined;
    show(button, t('send'));
  }

  /** @param {string} [id] */
  async function open(id) {
    stop();
    conversation = id;
    history.classList.remove('open');
    const content = id
      ? await api.turns(id).then(stored => stored.map(turn => storedTurn(turn, ask)), problem)
      : h('div', { class: 'welcome' }, h('h2', {}, t('welcome')), h('p', { class: 'muted' }, t('welcomeMore')));
    if (conversation !== id) return;
    show(turns, content);
    listConversations();
  }

  /** @param {string} id */
  async function remove(id) {
    if (!confirm(t('confirmDelete'))) return;
    await api.removeConversation(id);
    await (id === conversation ? open() : listConversations());
  }

  async function listConversations() {
    /** @param {Conversation} each */
    const item = ({ id, title }) => h('li', { 'aria-current': id === conversation && 'true' },
      h('button', { class: 'quiet title', title, onclick: () => open(id) }, title),
      h('button', { class: 'quiet remove', 'aria-label': t('delete'), onclick: () => remove(id) }, '×'));
    show(list, await api.conversations().then(all => all.map(item), problem));
  }

  open();
  const composer = h('div', { class: 'column' }, h('div', { class: 'card composer' }, input, button));
  return { element: h('main', { class: 'chat', id: 'chat-view' }, history, h('div', { class: 'talk' }, scroller, composer)) };
}
