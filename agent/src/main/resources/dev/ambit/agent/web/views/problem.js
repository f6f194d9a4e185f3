// An error, and a sign of waiting.
/** @import { Problem } from '../shapes.js' */
import { h, show } from '../base/dom.js';
import { headline } from '../base/messages.js';
import { t } from '../base/words.js';

/** Its hint is for whoever set the language model up. */
const OF_LANGUAGE_MODEL = '38000';
const QUIET_SECONDS = 2;
const SLOW_SECONDS = 20;

/**
 * @param {Problem} error
 * @param {string} [lead] what did not happen
 */
export function problem(error, lead) {
  const { sqlState, message, hint, position } = error;
  const plain = headline(error);
  const facts = [message && sqlState, position && t('place', position.line, position.column)].filter(Boolean).join(' · ');
  const more = [
    [plain && message, hint].map(text => text ? h('p', { class: 'muted', lang: 'en' }, text) : null),
    facts ? h('small', {}, facts) : null,
  ];
  return h('div', { class: 'problem', role: 'alert' },
    h('p', {}, [lead, plain || message].filter(Boolean).join(' ')),
    sqlState === OF_LANGUAGE_MODEL ? h('details', {}, h('summary', {}, t('details')), more) : more);
}

/**
 * Counts the seconds, which a screen reader is spared.
 * @param {string} words
 * @param {number} since
 * @param {AbortSignal} shown
 */
export function waiting(words, since, shown) {
  const clock = h('span', { 'aria-hidden': 'true' });
  const tick = () => {
    const seconds = Math.floor((Date.now() - since) / 1000);
    show(clock, seconds >= QUIET_SECONDS && ` ${t('seconds', seconds)}`, seconds >= SLOW_SECONDS && ` · ${t('slow')}`);
  };
  const timer = setInterval(tick, 1000);
  shown.addEventListener('abort', () => clearInterval(timer));
  tick();
  return h('p', { class: 'step busy', role: 'status' }, words, clock);
}
