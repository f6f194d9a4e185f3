// A result or an error. All that is shown here comes from the pipeline, and none of it from a language model.
/** @import { Problem, Result, ResultColumn } from './shapes.js' */
import * as api from './api.js';
import { chart } from './chart.js';
import { h, show } from './dom.js';
import { t } from './words.js';

/** @param {string} sql */
export const openSql = sql => dispatchEvent(new CustomEvent('open-sql', { detail: sql }));

/** @param {Problem} error */
export function problem({ sqlState, message, hint, position }) {
  const facts = [sqlState, position && t('place', position.line, position.column)].filter(Boolean);
  return h('div', { class: 'problem', role: 'alert' },
    h('p', {}, message), hint && h('p', { class: 'muted' }, hint), facts.length > 0 && h('small', {}, facts.join(' · ')));
}

/** @param {Result} result */
function table({ columns, rows }) {
  /** @param {number} i */
  const align = i => (columns[i].numeric ? 'number' : null);
  /** @type {(column: ResultColumn, i: number) => HTMLElement} */
  const heading = (column, i) => h('th', { class: align(i), title: column.type },
    column.name, column.masked && h('span', { class: 'tag warn' }, t('masked')));
  /** @type {(value: string | null, i: number) => HTMLElement} */
  const cell = (value, i) => h('td', { class: align(i) }, value ?? h('i', { class: 'muted' }, 'NULL'));
  return h('div', { class: 'scroll', tabindex: 0 },
    h('table', {}, h('thead', {}, h('tr', {}, columns.map(heading))), h('tbody', {}, rows.map(row => h('tr', {}, row.map(cell))))));
}

/** @param {Result} result */
function tags({ columns, rows, truncated, scope, limited }) {
  const masked = columns.filter(column => column.masked).map(column => column.name);
  const reach = scope === 'ALL' ? t('byPolicy') : t('limitedTo', t(scope));
  return [
    truncated
      ? h('span', { class: 'tag warn' }, t('cut', rows.length))
      : h('span', { class: 'tag' }, t(rows.length === 1 ? 'row' : 'rows', rows.length)),
    h('span', { class: 'tag scope', title: limited.join(', ') }, limited.length ? reach : t('unlimited')),
    masked.length > 0 && h('span', { class: 'tag warn' }, t('maskedColumns', masked.join(', '))),
  ];
}

/**
 * Asks again for the whole result, since the page holds only its first rows.
 * @param {string} sql
 */
async function download(sql) {
  const href = URL.createObjectURL(await api.csv(sql));
  h('a', { href, download: 'result.csv' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Result} result */
export function resultCard(result) {
  const failure = h('div');
  const sql = h('div', { class: 'sql', hidden: true },
    h('small', {}, t('asWritten')), h('pre', {}, result.sql),
    h('small', {}, t('asSent')), h('pre', {}, result.sentSql),
    h('button', { onclick: () => openSql(result.sql) }, t('openInConsole')));
  /** @param {Event & {target: Element}} event */
  const toggle = event => {
    sql.hidden = !sql.hidden;
    event.target.ariaExpanded = String(!sql.hidden);
  };
  const save = () => download(result.sql).then(() => show(failure), error => show(failure, problem(error)));
  // The tags say which rows and columns the policy touched. What a mask did to the answer needs its sentence.
  const warnings = result.notices.filter(notice => notice.startsWith('Masked values'));
  return h('section', { class: 'card result' },
    h('div', { class: 'bar' },
      h('span', { class: 'tags', title: result.notices.join('\n') }, tags(result)),
      h('span', {},
        h('button', { class: 'quiet show-sql', 'aria-expanded': 'false', onclick: toggle }, t('showSql')),
        h('button', { class: 'quiet download', onclick: save }, t('download')))),
    failure, sql, warnings.map(notice => h('p', { class: 'notice' }, notice)), chart(result), table(result));
}
