// Sign-in, the header, and the choice of view.
/** @import { Me } from './shapes.js' */
import * as api from './api.js';
import { chatView } from './chat.js';
import { consoleView } from './console.js';
import { h, show } from './dom.js';
import { problem } from './result.js';
import { schemaView } from './schema.js';
import * as session from './session.js';
import { language, switchLanguage, t } from './words.js';

const { demo, oidc } = await api.site();
const brand = () => h('span', { class: 'brand' }, h('img', { src: 'page/icon.svg', alt: '' }), 'Ambit');
/** @type {Record<string, {element: HTMLElement, run?: (sql: string) => void}>} */
let views = {};

/** @param {Me | null} me */
function draw(me) {
  document.documentElement.lang = language();
  views = me ? { chat: chatView(me), console: consoleView(), schema: schemaView() } : {};
  show(document.body, me ? [header(me), Object.values(views).map(view => view.element)] : signInForm(false));
  if (me && !location.hash) location.replace(me.chat ? '#chat' : '#console');
  route();
}

function route() {
  const current = Object.hasOwn(views, location.hash.slice(1)) ? location.hash.slice(1) : 'chat';
  for (const [name, view] of Object.entries(views)) view.element.hidden = name !== current;
  for (const link of document.querySelectorAll('nav a')) {
    link.ariaCurrent = link.getAttribute('href') === `#${current}` ? 'page' : null;
  }
}

/** @param {Me} me */
function header(me) {
  return h('header', {},
    brand(),
    h('nav', {}, Object.keys(views).map(name => h('a', { href: `#${name}` }, t(name)))),
    demoAccounts(me.username),
    h('span', { class: 'me', title: me.departments.join(', ') }, h('b', {}, me.username), h('small', {}, t(me.scope))),
    languageButton(),
    h('button', { class: 'quiet', id: 'sign-out', onclick: session.signOut }, t('signOut')));
}

function languageButton() {
  const onclick = () => {
    switchLanguage();
    session.load();
  };
  return h('button', { class: 'quiet', id: 'language', onclick }, t('otherLanguage'));
}

/** @param {string} [current] */
function demoAccounts(current) {
  return demo && h('span', { class: 'accounts' }, h('small', {}, t('demoAs')), demo.accounts.map(username => h('button', {
    type: 'button',
    'aria-pressed': String(username === current),
    onclick: () => session.switchTo(username, demo.password),
  }, username)));
}

/**
 * @param {boolean} byToken
 * @returns {HTMLElement}
 */
function signInForm(byToken) {
  const error = h('div');
  /** @type {(name: string, type: string, autocomplete: string) => HTMLElement} */
  const field = (name, type, autocomplete) =>
    h('label', {}, t(name), h('input', { name, type, autocomplete, required: true }));
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = event => {
    event.preventDefault();
    session.signIn(Object.fromEntries(new FormData(event.target))).catch(failure =>
      show(error, problem(failure.sqlState === '28P01' && !byToken ? { message: t('wrongPassword') } : failure)));
  };
  const other = () => show(document.body, signInForm(!byToken));
  return h('main', { class: 'sign-in' },
    h('form', { class: 'card', onsubmit },
      h('h1', {}, brand()),
      h('p', { class: 'muted' }, t('tagline')),
      oidc && h('button', { type: 'button', class: 'primary', id: 'single-sign-on', onclick: () => location.assign('auth/sign-in') }, t('singleSignOn')),
      byToken
        ? field('token', 'password', 'off')
        : [field('username', 'text', 'username'), field('password', 'password', 'current-password')],
      error,
      h('button', { class: oidc ? '' : 'primary' }, t('signIn')),
      demoAccounts()),
    h('p', {}, h('button', { class: 'quiet', onclick: other }, t(byToken ? 'usePassword' : 'useToken')), languageButton()));
}

addEventListener('hashchange', route);
addEventListener('open-sql', event => {
  location.hash = 'console';
  views.console.run?.(/** @type {CustomEvent<string>} */ (event).detail);
});
session.follow(draw);
