// What a query became, and why rows or values are missing. A policy's SQL never reaches the page.
/** @import { Explanation, Result } from '../shapes.js' */
/** @import { Children } from '../base/dom.js' */
/** @import { Workspace } from '../state/workspace.js' */
import { h } from '../base/dom.js';
import { noticeText } from '../base/messages.js';
import { t } from '../base/words.js';

/** @type {(title: string, items: Children) => Children} */
const list = (title, items) => (items.length ? [h('h2', {}, t(title)), h('ul', {}, items.map(item => h('li', {}, item)))] : []);

/** @param {Explanation['columns'][number]} output */
const lineage = ({ name, sources }) => [
  h('code', {}, name), ' ← ',
  sources.map(({ column, masked }) => (masked ? `${column} (${t('masked')})` : column)).join(', ') || t('noSource'),
];

/**
 * @param {Result} result
 * @param {Workspace} workspace
 */
export function explanation({ sql, sentSql, notices, paths = [], explanation: known }, workspace) {
  const reasons = [
    ...(known?.notices.map(noticeText) ?? notices),
    ...(known?.rules ?? []).map(({ table, descriptions }) => [t('whereRule', table), descriptions.map(text => [' ', h('q', {}, text)])]),
  ];
  const open = () => {
    workspace.console.recall(sql);
    workspace.console.run();
    location.hash = 'console';
  };
  return h('div', { class: 'explanation' },
    list('whyRows', reasons.length ? reasons : [t('nothingWithheld')]),
    list('lineage', known?.columns.map(lineage) ?? []),
    list('paths', paths.map(({ from, to, via }) => t('path', from, to, via.join(', ')))),
    h('h2', {}, t('asWritten')), h('pre', {}, sql),
    h('h2', {}, t('asSent')), h('pre', {}, sentSql),
    h('button', { class: 'open-sql', onclick: open }, t('openInConsole')));
}
