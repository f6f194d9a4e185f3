// The header, and the view that the URL names.
/** @import { Workspace } from '../state/workspace.js' */
import { h, show } from '../base/dom.js';
import { t } from '../base/words.js';
import * as route from '../state/route.js';
import * as session from '../state/session.js';
import { chatView } from './chat.js';
import { consoleView } from './console.js';
import { problem } from './problem.js';
import { schemaView } from './schema.js';
import { brand, demoAccounts, languageButton } from './sign-in.js';

const VIEWS = { chat: chatView, console: consoleView, schema: schemaView };

/**
 * @param {Workspace} workspace
 * @param {AbortSignal} shown
 */
export function frame(workspace, shown) {
  const { me, site, failure } = workspace;
  const links = route.VIEWS.map(name => h('a', { href: route.linkTo(name) }, t(name)));
  const signOut = () => session.signOut().catch(cause => failure.set({ what: 'notSignedOut', problem: cause }));
  const banners = h('div', { class: 'banners' });
  const content = h('div', { class: 'content' });

  route.conversation.watch(shown, () => links[0].setAttribute('href', route.linkTo('chat')));
  route.view.watch(shown, (name, open) => {
    links.forEach((link, i) => (link.ariaCurrent = route.VIEWS[i] === name ? 'page' : null));
    document.title = `${t(name)} · Ambit`;
    show(content, h('h1', { class: 'unseen' }, t(name)), VIEWS[name](workspace, open));
  });
  failure.watch(shown, now => show(banners,
    me.roles.length === 0 && h('p', { class: 'notice no-role' }, t('noRole')),
    now && h('div', { class: 'failure' },
      problem(now.problem, t(now.what)), h('button', { class: 'quiet', onclick: () => failure.set(null) }, t('dismiss')))));

  return [
    h('header', {},
      brand(),
      h('nav', { 'aria-label': t('views') }, links),
      demoAccounts(site, cause => failure.set({ what: 'notSignedOut', problem: cause }), me.username),
      h('span', { class: 'me', title: me.departments.join(', ') }, h('b', {}, me.username), h('small', {}, t(me.scope))),
      languageButton(),
      h('button', { class: 'quiet', id: 'sign-out', onclick: signOut }, t('signOut'))),
    h('main', {}, banners, content),
  ];
}
