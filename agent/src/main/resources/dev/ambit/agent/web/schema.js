// The tables and columns that the user may see.
/** @import { Column, Metric, Table } from './shapes.js' */
import * as api from './api.js';
import { h, show } from './dom.js';
import { openSql, problem } from './result.js';
import { t } from './words.js';

/**
 * @param {Table} table
 * @param {boolean} open
 */
function tableCard(table, open) {
  /** @param {Column} each */
  const column = each => h('tr', {},
    h('td', {}, h('code', {}, each.name),
      each.primaryKey && h('span', { class: 'tag' }, t('key')),
      each.masked && h('span', { class: 'tag warn' }, t('masked'))),
    h('td', { class: 'muted' }, each.type),
    h('td', { class: 'prose' }, each.description));
  /** @param {Metric} each */
  const metric = each => h('tr', {},
    h('td', {}, h('code', {}, `MEASURE(${each.name})`)),
    h('td', { class: 'muted' }, t('metrics')),
    h('td', { class: 'prose' }, each.description));
  return h('details', { class: 'card', open },
    h('summary', {}, h('b', {}, table.name), h('span', { class: 'muted' }, table.description)),
    h('div', { class: 'scroll' }, h('table', {}, h('tbody', {}, table.columns.map(column), table.metrics.map(metric)))),
    h('div', { class: 'bar' }, h('button', { onclick: () => openSql(`SELECT * FROM ${table.name}`) }, t('preview'))));
}

export function schemaView() {
  const list = h('div', { class: 'stack' });
  const search = h('input', { type: 'search', placeholder: t('findTable'), 'aria-label': t('findTable') });
  api.tables().then(tables => {
    const draw = () => {
      const wanted = search.value.trim().toLowerCase();
      const found = tables.filter(table =>
        [table, ...table.columns].some(each => `${each.name} ${each.description ?? ''}`.toLowerCase().includes(wanted)));
      show(list, found.length
        ? found.map(table => tableCard(table, found.length <= 3))
        : h('p', { class: 'muted' }, t('noTable')));
    };
    search.addEventListener('input', draw);
    draw();
  }, error => show(list, problem(error)));
  return { element: h('main', { class: 'page', id: 'schema-view' }, h('div', { class: 'column' }, search, list)) };
}
