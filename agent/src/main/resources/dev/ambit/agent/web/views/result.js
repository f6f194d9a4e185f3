// A result. All that is shown here comes from the pipeline, and none of it from a language model.
/** @import { Result, ResultColumn } from '../shapes.js' */
/** @import { Outcome } from '../state/query.js' */
/** @import { Workspace } from '../state/workspace.js' */
import { h, show } from '../base/dom.js';
import { noticeText } from '../base/messages.js';
import { figure } from '../base/numbers.js';
import { t } from '../base/words.js';
import { chart } from './chart.js';
import { downloads } from './downloads.js';
import { explanation } from './explanation.js';
import { problem, waiting } from './problem.js';

/** The tags say as much as these do. Any other notice needs its sentence. */
const IN_TAGS = ['rowsByScope', 'rowsByScopeAndShared', 'rowsByPolicy', 'maskedOutput'];

/** @param {Result} result */
function table({ columns, rows }) {
  /** @param {number} i */
  const align = i => (columns[i].numeric ? 'number' : null);
  /** @type {(column: ResultColumn, i: number) => HTMLElement} */
  const heading = (column, i) => h('th', { class: align(i), title: column.type, scope: 'col' },
    column.name, column.masked && h('span', { class: 'tag warn' }, t('masked')));
  /** @type {(value: string | null, i: number) => HTMLElement} */
  const cell = (value, i) => {
    const { format } = columns[i];
    if (value === null) return h('td', { class: align(i) }, h('i', { class: 'muted' }, 'NULL'));
    return h('td', { class: align(i), title: format ? value : null }, format ? figure(value, format) : value);
  };
  return h('div', { class: 'scroll', tabindex: 0, role: 'group', 'aria-label': t('resultRows') },
    h('table', {}, h('thead', {}, h('tr', {}, columns.map(heading))), h('tbody', {}, rows.map(row => h('tr', {}, row.map(cell))))));
}

/** @param {Result} result */
function tags({ columns, rows, truncated, scope, limited }) {
  const masked = columns.filter(column => column.masked).map(column => column.name);
  const reach = scope === 'ALL' ? t('byPolicy') : t('limitedTo', t(scope));
  return h('span', { class: 'tags' },
    truncated
      ? h('span', { class: 'tag warn' }, t('cut', rows.length))
      : h('span', { class: 'tag' }, t(rows.length === 1 ? 'row' : 'rows', rows.length)),
    h('span', { class: 'tag scope' }, limited.length ? reach : t('unlimited')),
    masked.length > 0 && h('span', { class: 'tag warn' }, t('maskedColumns', masked.join(', '))));
}

/**
 * @param {Result} result
 * @param {Workspace} workspace
 * @param {AbortSignal} shown
 */
export function resultCard(result, workspace, shown) {
  const panel = h('div', { class: 'panel', hidden: true });
  const panels = { explain: () => explanation(result, workspace), download: () => downloads(result.sql) };
  /** @type {HTMLElement[]} */
  const buttons = Object.entries(panels).map(([name, make], i) => h('button', {
    class: `quiet ${name}`,
    'aria-expanded': 'false',
    onclick: () => {
      panel.hidden = buttons[i].ariaExpanded === 'true';
      buttons.forEach((button, j) => (button.ariaExpanded = String(i === j && !panel.hidden)));
      show(panel, make());
    },
  }, t(name)));
  // A result that was stored without codes has only sentences, and none of them is left out.
  const warnings = result.explanation?.notices.filter(({ code }) => !IN_TAGS.includes(code)).map(noticeText) ?? result.notices;
  return h('section', { class: 'card result' },
    h('div', { class: 'bar' }, tags(result), h('span', {}, buttons)),
    panel, warnings.map(text => h('p', { class: 'notice' }, text)), chart(result, shown), table(result));
}

/**
 * A query's state, be it a result or not yet one.
 * @param {Outcome} outcome
 * @param {Workspace} workspace
 * @param {AbortSignal} shown
 */
export function outcomeView(outcome, workspace, shown) {
  switch (outcome.status) {
    case 'running': return waiting(t('running'), outcome.since, shown);
    case 'stopped': return h('p', { class: 'step', role: 'status' }, t('stopped'));
    case 'failed': return problem(outcome.problem);
    case 'done': return resultCard(outcome.result, workspace, shown);
    default: return null;
  }
}
