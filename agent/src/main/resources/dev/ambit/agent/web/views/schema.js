// The metrics, tables and columns that the user may see. Each can be asked right here, so the console's draft is left alone.
/** @import { Column, Metric, Named, Table } from '../shapes.js' */
/** @import { Children } from '../base/dom.js' */
/** @import { Workspace } from '../state/workspace.js' */
import { h, show } from '../base/dom.js';
import { t } from '../base/words.js';
import { metricForm } from './metric-form.js';
import { problem } from './problem.js';
import { outcomeView } from './result.js';

const MOST_OPEN = 2;

/** @param {Named} named */
const meaning = ({ description, synonyms }) => [description, synonyms.join(', ')].filter(Boolean).join(' · ');

/**
 * @param {Workspace} workspace
 * @param {AbortSignal} shown
 */
export function schemaView(workspace, shown) {
  const { catalog } = workspace;
  const list = h('div', { class: 'stack' });
  const search = h('input', { type: 'search', value: catalog.search.get(), placeholder: t('find'), 'aria-label': t('find') });
  search.addEventListener('input', () => catalog.search.set(search.value));

  catalog.tables.watch(shown, (tables, loaded) => catalog.search.watch(loaded, (_, listed) => {
    if (!Array.isArray(tables)) return void show(list, tables ? problem(tables) : h('p', { class: 'step busy', role: 'status' }, t('loading')));
    const found = catalog.found();
    /** @type {<T extends Table | Metric>(title: string, all: T[], body: (subject: T) => Children) => Children} */
    const section = (title, all, body) => [
      all.length > 0 && h('h2', {}, t(title)),
      all.map(subject => card(subject, all.length <= MOST_OPEN, () => body(subject), workspace, listed)),
    ];
    show(list,
      section('metrics', found.metrics, metric => [metricForm(metric, catalog)]),
      section('tables', found.tables, table => [
        columns(table),
        h('div', { class: 'bar' }, h('button', { class: 'preview', onclick: () => catalog.preview(table) }, t('preview'))),
      ]),
      found.metrics.length + found.tables.length === 0 && h('p', { class: 'muted', role: 'status' }, t('nothingFound')));
  }));
  catalog.load();
  return h('div', { class: 'page', id: 'schema-view' }, h('div', { class: 'column' }, search, list));
}

/**
 * Its inside is made when it first opens, since a model may have thousands of tables.
 * @type {(subject: Table | Metric, open: boolean, body: () => Children, workspace: Workspace, shown: AbortSignal) => HTMLElement}
 */
function card(subject, open, body, workspace, shown) {
  const { outcome } = workspace.catalog.askedOf(subject).query;
  const element = h('details', { class: 'card', open: open || outcome.get().status !== 'none' },
    h('summary', {}, h('b', {}, subject.name), h('span', { class: 'muted' }, meaning(subject))));
  const fill = () => {
    if (!element.open || element.children.length > 1) return;
    const output = h('div', { class: 'inset' });
    outcome.watch(shown, (now, current) => show(output, outcomeView(now, workspace, current)));
    element.append(h('div', {}, body(), output));
  };
  element.addEventListener('toggle', fill);
  fill();
  return element;
}

/** @param {Table} table */
function columns(table) {
  /** @param {Column} column */
  const row = column => h('tr', {},
    h('td', {}, h('code', {}, column.name),
      column.primaryKey && h('span', { class: 'tag' }, t('key')),
      table.dimensions.includes(column) && h('span', { class: 'tag' }, t('computed')),
      column.masked && h('span', { class: 'tag warn' }, t('masked'))),
    h('td', { class: 'muted' }, column.type),
    h('td', { class: 'prose' }, meaning(column)));
  return h('div', { class: 'scroll', tabindex: 0, role: 'group', 'aria-label': table.name },
    h('table', {}, h('tbody', {}, [...table.columns, ...table.dimensions].map(row))));
}
