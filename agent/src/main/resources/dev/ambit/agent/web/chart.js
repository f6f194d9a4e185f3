// A chart for a result with one column of labels and some of numbers: a line over time, and bars otherwise.
/** @import { Result, ResultColumn } from './shapes.js' */
import { h, show, svg } from './dom.js';
import { language, t } from './words.js';

/** @typedef {{label: string, text: string | null, value: number}} Point */
/** @typedef {ResultColumn & {index: number}} Series */

const MOST_BARS = 30;
/** @type {(column: ResultColumn, labels: string[]) => boolean} */
const isTime = (column, labels) => /^(date|timestamp)/.test(column.type) || labels.every(label => /^\d{4}-\d\d(-\d\d)?$/.test(label));
/** @param {ResultColumn} column */
const isKey = column => /(^|_)id$/i.test(column.name);
/** @param {number} number */
const short = number => new Intl.NumberFormat(language(), { notation: 'compact', maximumSignificantDigits: 3 }).format(number);
/** @param {string} label */
const instant = label => Date.parse(label.replace(' ', 'T').replace(/(T.*[+-]\d\d)$/, '$1:00'));

/**
 * Null if the result's shape suits none. A cut result gets none, since it would look whole.
 * @param {Result} result
 */
export function chart({ columns, rows, truncated }) {
  const series = columns.map((column, index) => ({ ...column, index })).slice(1)
    .filter(column => column.numeric && !isKey(column))
    .filter(({ index }) => rows.every(row => row[index] !== null && Number.isFinite(Number(row[index]))));
  const labels = rows.map(row => row[0] ?? 'NULL');
  if (truncated || rows.length < 2 || !series.length || isKey(columns[0]) || new Set(labels).size < rows.length) return null;
  const overTime = isTime(columns[0], labels) && labels.every(label => Number.isFinite(instant(label)));
  if (!overTime && rows.length > MOST_BARS) return null;

  const figure = h('figure', { class: 'chart' });
  /** @type {(chosen: Series) => HTMLElement} */
  const draw = chosen => {
    const points = rows.map((row, i) => ({ label: labels[i], text: row[chosen.index], value: Number(row[chosen.index]) }));
    /** @param {Series} each */
    const choice = each => h('button', { 'aria-pressed': String(each === chosen), onclick: () => draw(each) }, each.name);
    const title = t('chartOf', chosen.name, columns[0].name);
    return show(figure,
      h('figcaption', {}, h('small', {}, title), series.length > 1 && h('span', { class: 'accounts' }, series.map(choice))),
      overTime ? line(points, title) : bars(points));
  };
  return draw(series[series.length - 1]);
}

/**
 * Maps values to 0..1, on an axis that includes zero.
 * @param {Point[]} points
 */
function scale(points) {
  const low = Math.min(0, ...points.map(point => point.value));
  const high = Math.max(0, ...points.map(point => point.value));
  return { low, high, at: (/** @type {number} */ value) => (value - low) / (high - low || 1) };
}

/** @param {number} share */
const percent = share => `${(100 * share).toFixed(2)}%`;

/** @param {Point[]} points */
function bars(points) {
  const { at } = scale(points);
  return h('div', { class: 'bars' }, points.map(({ label, text, value }) => [
    h('span', { title: label }, label),
    svg('svg', { 'aria-hidden': 'true' },
      svg('rect', { x: percent(at(Math.min(0, value))), width: percent(Math.abs(at(value) - at(0))), height: '100%', rx: 3 })),
    h('small', { title: text }, short(value)),
  ]));
}

/**
 * @param {Point[]} points
 * @param {string} title
 */
function line(points, title) {
  const { low, high, at } = scale(points);
  const sorted = points.map(point => ({ ...point, time: instant(point.label) })).sort((a, b) => a.time - b.time);
  const [first, last] = [sorted[0], sorted[sorted.length - 1]];
  /** @param {{time: number}} point */
  const x = point => percent((point.time - first.time) / (last.time - first.time || 1));
  /** @param {number} value */
  const y = value => percent(1 - at(value));
  /** @param {Point} point */
  const date = point => point.label.replace(/ 00:00:00.*/, '');
  return svg('svg', { class: 'line', role: 'img', 'aria-label': title },
    [low, (low + high) / 2, high].map(value => [
      svg('line', { class: 'grid', x1: 0, x2: '100%', y1: y(value), y2: y(value) }),
      svg('text', { x: -8, y: y(value), dy: 4, 'text-anchor': 'end' }, short(value)),
    ]),
    sorted.slice(1).map((point, i) => svg('line', { x1: x(sorted[i]), y1: y(sorted[i].value), x2: x(point), y2: y(point.value) })),
    sorted.map(point => svg('circle', { cx: x(point), cy: y(point.value), r: sorted.length > 40 ? 1.5 : 3.5 },
      svg('title', {}, `${date(point)}: ${point.text}`))),
    svg('text', { x: 0, y: '100%', dy: 20 }, date(first)),
    svg('text', { x: '100%', y: '100%', dy: 20, 'text-anchor': 'end' }, date(last)));
}
