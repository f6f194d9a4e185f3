// The chat: the list of conversations, the one that is open, and the box to ask in.
/** @import { Conversation } from '../shapes.js' */
/** @import { Cell } from '../base/cell.js' */
/** @import { Chat } from '../state/chat.js' */
/** @import { ShownTurn } from '../state/talk.js' */
/** @import { Workspace } from '../state/workspace.js' */
import { arrange, h, once, show } from '../base/dom.js';
import { t } from '../base/words.js';
import * as route from '../state/route.js';
import { problem } from './problem.js';
import { turnView } from './turn.js';

const NEAR_END = 160;
/** Safari ends a composition before it reports the Enter that ended it, and marks that key only by this code. */
const INPUT_METHOD = 229;

/**
 * @param {Workspace} workspace
 * @param {AbortSignal} shown
 */
export function chatView(workspace, shown) {
  if (!workspace.me.chat) {
    return h('div', { class: 'page', id: 'chat-view' }, h('div', { class: 'welcome' },
      h('h2', {}, t('noModel')), h('p', { class: 'muted' }, t('noModelHow')),
      h('pre', {}, 'AMBIT_LLM_BASE_URL=https://HOST/v1\nAMBIT_LLM_MODEL=NAME\nAMBIT_LLM_API_KEY=KEY')));
  }
  return h('div', { class: 'chat', id: 'chat-view' },
    conversations(workspace.chat, shown),
    h('div', { class: 'talk' }, turns(workspace, shown), composer(workspace.chat, shown)));
}

/** @type {(chat: Chat, shown: AbortSignal) => HTMLElement} */
function conversations(chat, shown) {
  const items = h('div', { class: 'conversations' });
  /** @type {HTMLElement} */
  const toggle = h('button', { class: 'quiet narrow', onclick: () => setOpen(toggle.ariaExpanded !== 'true') }, t('history'));
  /** @param {boolean} open */
  const setOpen = open => {
    toggle.ariaExpanded = String(open);
    items.classList.toggle('open', open);
  };
  /** @param {Conversation} conversation */
  const item = ({ id, title }) => h('li', {},
    h('a', { class: 'title', title, href: `#chat/${id}` }, title),
    h('button', { class: 'quiet remove', 'aria-label': t('deleteNamed', title), onclick: () => confirm(t('confirmDelete')) && chat.remove(id) }, '×'));

  chat.list.watch(shown, (list, listed) => {
    show(items, Array.isArray(list) ? h('ul', {}, list.map(item)) : problem(list));
    route.conversation.watch(listed, id => {
      setOpen(false);
      items.querySelectorAll('a').forEach(link => (link.ariaCurrent = link.hash === `#chat/${id}` ? 'true' : null));
    });
  });
  chat.refresh();
  return h('nav', { class: 'side', 'aria-label': t('history') },
    h('div', { class: 'bar' }, h('a', { class: 'button', id: 'new-chat', href: '#chat' }, `+ ${t('newChat')}`), toggle), items);
}

/** @type {(workspace: Workspace, shown: AbortSignal) => HTMLElement} */
function turns(workspace, shown) {
  const column = h('div', { class: 'column' });
  const scroller = h('section', { class: 'page', tabindex: 0, 'aria-label': t('conversation') }, column);
  let following = true;
  const follow = () => following && scroller.scrollTo(0, scroller.scrollHeight);
  scroller.addEventListener('scroll', () => (following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END));

  route.conversation.watch(shown, (id, open) => {
    const talk = workspace.chat.talk(id);
    const view = once((/** @type {Cell<ShownTurn>} */ turn) => {
      const element = turnView(turn, workspace, open);
      turn.watch(open, follow);
      return element;
    });
    const draw = () => {
      const [all, failure] = [talk.turns.get(), talk.problem.get()];
      if (failure) show(column, problem(failure));
      else if (!all) show(column, h('p', { class: 'step busy', role: 'status' }, t('loading')));
      else if (all.length) arrange(column, all.map(view));
      else show(column, h('div', { class: 'welcome' }, h('h2', {}, t('welcome')), h('p', { class: 'muted' }, t('welcomeMore'))));
      following = true;
      requestAnimationFrame(follow);
    };
    talk.load();
    talk.turns.watch(open, draw);
    talk.problem.watch(open, draw);
  });
  return scroller;
}

/**
 * Stop is a button of its own, so that the second half of a double click on Send cannot hit it.
 * @type {(chat: Chat, shown: AbortSignal) => HTMLElement}
 */
function composer(chat, shown) {
  const input = h('textarea', {
    id: 'question', rows: 1, placeholder: t('askHere'), 'aria-label': t('askHere'),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      // While an input method composes Chinese, Enter only picks a word.
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === INPUT_METHOD) return;
      event.preventDefault();
      chat.send();
    },
  });
  input.addEventListener('input', () => chat.type(input.value));
  const stop = h('button', { id: 'stop', onclick: () => chat.stop().then(() => input.focus()) }, t('stop'));
  const send = h('button', { class: 'primary', id: 'send', onclick: () => chat.send() }, t('send'));

  chat.draft.watch(shown, text => input.value === text || (input.value = text));
  route.conversation.watch(shown, (id, open) => chat.talk(id).busy.watch(open, busy => {
    stop.hidden = !busy || !id;
    send.ariaDisabled = String(busy);
  }));
  return h('div', { class: 'column' }, h('div', { class: 'card composer' }, input, stop, send));
}
