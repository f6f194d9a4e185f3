// Asks for one metric without SQL.
/** @import { Metric } from '../shapes.js' */
/** @import { Catalog } from '../state/catalog.js' */
import { h } from '../base/dom.js';
import { t } from '../base/words.js';

const GRAINS = ['day', 'week', 'month', 'quarter', 'year'];

/**
 * @param {Metric} metric
 * @param {Catalog} catalog
 */
export function metricForm(metric, catalog) {
  /** @type {Record<string, string>} */
  const chosen = { grain: metric.inSql ? '' : 'month', ...catalog.askedOf(metric).choices };
  /** @type {(field: string, value: string, words: string) => HTMLElement} */
  const option = (field, value, words) => h('option', { value, selected: chosen[field] === value }, words);
  /** @type {(word: string, name: string, type: string) => HTMLElement} */
  const input = (word, name, type) => h('label', {}, t(word), h('input', { name, type, value: chosen[name] ?? '', min: type === 'number' && 1 }));
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = event => {
    event.preventDefault();
    catalog.compute(metric, /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(event.target))));
  };
  const groups = catalog.tablesAround(metric).map(table => h('optgroup', { label: table.name },
    [...table.dimensions, ...table.columns].filter(column => !column.masked)
      .map(column => option('by', `${table.name}.${column.name}`, `${table.name}.${column.name}`))));
  return h('form', { class: 'metric', onsubmit },
    h('code', { class: 'muted' }, metric.definition),
    h('label', {}, t('groupBy'), h('select', { name: 'by' }, option('by', '', t('nothing')), groups)),
    h('label', {}, t('period'), h('select', { name: 'grain' }, option('grain', '', t('allTime')), GRAINS.map(grain => option('grain', grain, t(grain))))),
    input('from', 'from', 'date'), input('before', 'to', 'date'), input('top', 'top', 'number'),
    h('button', { class: 'primary' }, t('showMetric')));
}
