// The sign-in form, and the parts that the header shares with it.
/** @import { Problem, Site } from '../shapes.js' */
/** @import { SignedOut } from '../state/session.js' */
import { h, show } from '../base/dom.js';
import { switchLanguage, t } from '../base/words.js';
import * as session from '../state/session.js';
import { problem } from './problem.js';

export const brand = () => h('span', { class: 'brand' }, h('img', { src: 'page/icon.svg', alt: '' }), 'Ambit');

export function languageButton() {
  const onclick = () => {
    switchLanguage();
    document.getElementById('language')?.focus();
  };
  return h('button', { class: 'quiet', id: 'language', onclick }, t('otherLanguage'));
}

/**
 * @param {Site} site
 * @param {(problem: Problem) => void} fail
 * @param {string} [current]
 */
export function demoAccounts({ demo }, fail, current) {
  return demo && h('span', { class: 'accounts pills' }, h('small', {}, t('demoAs')), demo.accounts.map(username => h('button', {
    type: 'button',
    'aria-pressed': String(username === current),
    onclick: () => session.switchTo(username, demo.password).catch(fail),
  }, username)));
}

/** @param {SignedOut} state */
export function signInView({ site, ended, problem: cause }) {
  const element = h('main', { class: 'sign-in' });
  /** @type {(name: string, type: string, autocomplete: string) => HTMLElement} */
  const field = (name, type, autocomplete) =>
    h('label', {}, t(name), h('input', { name, type, autocomplete, autocapitalize: 'off', required: true }));

  /** @type {(byToken: boolean) => HTMLElement} */
  const draw = byToken => {
    const error = h('div', {}, cause && problem(cause));
    /** @param {Problem} failure */
    const fail = failure => show(error, problem(failure.sqlState === '28P01' && !byToken ? { message: t('wrongPassword') } : failure));
    /** @param {SubmitEvent & {target: HTMLFormElement}} event */
    const onsubmit = event => {
      event.preventDefault();
      session.signIn(Object.fromEntries(new FormData(event.target))).catch(fail);
    };
    const other = () => draw(!byToken).querySelector('input')?.focus();
    return show(element,
      h('form', { class: 'card', onsubmit },
        h('h1', {}, brand()),
        ended ? h('p', { class: 'notice', role: 'alert' }, t('sessionEnded')) : h('p', { class: 'muted' }, t('tagline')),
        site.oidc && h('button', { type: 'button', class: 'primary', id: 'single-sign-on', onclick: session.signInAtProvider }, t('singleSignOn')),
        byToken
          ? field('token', 'password', 'off')
          : [field('username', 'text', 'username'), field('password', 'password', 'current-password')],
        error,
        h('button', { class: site.oidc ? '' : 'primary' }, t('signIn')),
        demoAccounts(site, fail)),
      h('p', {}, h('button', { class: 'quiet', onclick: other }, t(byToken ? 'usePassword' : 'useToken')), languageButton()));
  };
  return draw(false);
}
