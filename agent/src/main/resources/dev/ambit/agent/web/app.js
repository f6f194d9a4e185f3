// Sign-in, the header, and the choice of view.
import * as api from './api.js';
import { chatView } from './chat.js';
import { consoleView } from './console.js';
import { h, show } from './dom.js';
import { problem } from './result.js';
import { schemaView } from './schema.js';
import { language, switchLanguage, t } from './words.js';

const { demo } = await api.get('site');
const brand = () => h('span', { class: 'brand' }, h('img', { src: 'page/icon.svg', alt: '' }), 'Ambit');
let views = {};

/** Draws everything anew, so that nothing of one account stays for the next. */
async function start() {
  const me = await api.get('me').catch(() => null);
  views.chat?.stop();
  document.documentElement.lang = language();
  views = me ? { chat: chatView(me), console: consoleView(), schema: schemaView() } : {};
  show(document.body, me ? [header(me), Object.values(views).map(view => view.element)] : signInForm(false));
  if (me && !location.hash) location.replace(me.chat ? '#chat' : '#console');
  route();
}

function route() {
  const current = Object.hasOwn(views, location.hash.slice(1)) ? location.hash.slice(1) : 'chat';
  for (const [name, view] of Object.entries(views)) {
    view.element.hidden = name !== current;
    document.querySelector(`nav a[href="#${name}"]`).ariaCurrent = name === current ? 'page' : null;
  }
}

function header(me) {
  return h('header', {},
    brand(),
    h('nav', {}, Object.keys(views).map(name => h('a', { href: `#${name}` }, t(name)))),
    demoAccounts(me.username),
    h('span', { class: 'me', title: me.departments.join(', ') }, h('b', {}, me.username), h('small', {}, t(me.scope))),
    languageButton(),
    h('button', { class: 'quiet', id: 'sign-out', onclick: signOut }, t('signOut')));
}

async function signOut() {
  await api.remove('session');
  sessionStorage.clear();
  await start();
}

function languageButton() {
  const onclick = () => {
    switchLanguage();
    start();
  };
  return h('button', { class: 'quiet', id: 'language', onclick }, t('otherLanguage'));
}

function demoAccounts(current) {
  const button = username => h('button', {
    type: 'button',
    'aria-pressed': String(username === current),
    onclick: () => api.signIn({ username, password: demo.password }).then(start),
  }, username);
  return demo && h('span', { class: 'accounts' }, h('small', {}, t('demoAs')), demo.accounts.map(button));
}

function signInForm(byToken) {
  const error = h('div');
  const field = (name, type, autocomplete) =>
    h('label', {}, t(name), h('input', { name, type, autocomplete, required: true }));
  const onsubmit = event => {
    event.preventDefault();
    api.signIn(Object.fromEntries(new FormData(event.target))).then(start, failure =>
      show(error, problem(failure.sqlState === '28P01' && !byToken ? { message: t('wrongPassword') } : failure)));
  };
  const other = () => show(document.body, signInForm(!byToken));
  return h('main', { class: 'sign-in' },
    h('form', { class: 'card', onsubmit },
      h('h1', {}, brand()),
      h('p', { class: 'muted' }, t('tagline')),
      byToken
        ? field('token', 'password', 'off')
        : [field('username', 'text', 'username'), field('password', 'password', 'current-password')],
      error,
      h('button', { class: 'primary' }, t('signIn')),
      demoAccounts()),
    h('p', {}, h('button', { class: 'quiet', onclick: other }, t(byToken ? 'usePassword' : 'useToken')), languageButton()));
}

addEventListener('hashchange', route);
addEventListener('signed-out', () => {
  sessionStorage.clear();
  start();
});
addEventListener('open-sql', event => {
  location.hash = 'console';
  views.console.run(event.detail);
});
start();
