// Reads a result's columns as labels and figures, to find what picture suits it.
/** @import { Result, ResultColumn } from '../shapes.js' */

/**
 * @typedef {ResultColumn & {index: number}} Placed
 * @typedef {{name: string, column: Placed, texts: (string | null)[]}} Series
 * @typedef {object} Shape
 * @property {Placed[]} measures
 * @property {string} axis the names of the columns that label it
 * @property {boolean} overTime whether the labels are dates, or other steps whose order matters
 * @property {boolean} isSplit whether a column's values make the series
 * @property {(measures: Placed[]) => {labels: string[], series: Series[]}} data
 */

const MOST_BARS = 40;
const MOST_SERIES = 10;
const MOST_FIGURES = 4;

/** @param {ResultColumn} column */
const isKey = column => /(^|_)id$/i.test(column.name) || /[a-z]Id$/.test(column.name);
/** @param {ResultColumn} column */
const isStep = column => /(^|_)(year|quarter|month|week|day|hour|dow)$|^[年月周日]/i.test(column.name);
/** @param {string} label */
export const instant = label =>
  /^\d{4}-\d\d(-\d\d|$)/.test(label) ? Date.parse(label.replace(' ', 'T').replace(/(T.*[+-]\d\d)$/, '$1:00')) : NaN;
/** @type {(rows: Result['rows'], column: Placed) => string[]} */
const valuesOf = (rows, column) => [...new Set(rows.map(row => row[column.index] ?? 'NULL'))];

/**
 * The few numbers of a result with one row, to be shown large.
 * @param {Result} result
 */
export function totals({ columns, rows }) {
  const fits = rows.length === 1 && columns.length <= MOST_FIGURES && columns.every(column => column.numeric && !isKey(column));
  return fits ? columns.map((column, i) => ({ column, text: rows[0][i] })) : null;
}

/**
 * Null if no chart suits. A cut result gets none, since it would look whole.
 * @param {Result} result
 * @returns {Shape | null}
 */
export function shapeOf({ columns, rows, truncated }) {
  const placed = columns.map((column, index) => ({ ...column, index }));
  const measures = placed.slice(1).filter(column => column.numeric && !isKey(column) && !(isStep(column) && column.index < columns.length - 1))
    .filter(({ index }) => rows.some(row => row[index] !== null) && rows.every(row => Number.isFinite(Number(row[index]))));
  const all = placed.filter(column => !measures.includes(column) && !(column.numeric && column.index > 0 && !isStep(column)));
  const named = all.some(column => !isKey(column)) ? all.filter(column => !isKey(column)) : all;
  if (truncated || rows.length < 2 || !measures.length || named.length > 3) return null;

  const time = named.find(column => valuesOf(rows, column).every(label => label === 'NULL' || !Number.isNaN(instant(label))))
    ?? named.find(column => column.numeric && isStep(column));
  const [first, second] = time ? [time, ...named.filter(column => column !== time)] : named;
  // A year and a month are one label together. A month and a channel are an axis and its series.
  const splits = named.length === 2 && !(second.numeric && isStep(second)) && valuesOf(rows, second).length <= MOST_SERIES
    && [first, second].every(column => valuesOf(rows, column).length < rows.length);
  const axis = splits ? [first] : named;
  /** @param {Result['rows'][number]} row */
  const labelOf = row => axis.map(({ index }) => row[index] ?? 'NULL').join(' · ');
  const overTime = Boolean(time) && axis.every(column => column === time || isStep(column));
  const cells = new Map(rows.map(row => [JSON.stringify([labelOf(row), splits ? row[second.index] ?? 'NULL' : '']), row]));
  const labels = [...new Set(rows.map(labelOf))];
  // Two customers may share a name. Their rows are two bars then, but over time there is no such thing.
  const repeats = cells.size < rows.length;
  if ((repeats && (splits || overTime)) || (!overTime && (repeats ? rows : labels).length > MOST_BARS)) return null;

  /** @type {Shape['data']} */
  const unsorted = chosen => splits
    ? { labels, series: valuesOf(rows, second).sort().map(name => ({
      name, column: chosen[0], texts: labels.map(label => cells.get(JSON.stringify([label, name]))?.[chosen[0].index] ?? null) })) }
    : { labels: rows.map(labelOf), series: chosen.map(column => ({ name: column.name, column, texts: rows.map(row => row[column.index]) })) };
  return {
    measures,
    axis: named.map(column => column.name).join(', '),
    overTime,
    isSplit: splits,
    data: chosen => sorted(unsorted(chosen), overTime, splits),
  };
}

/**
 * Time runs forwards, and anything else has its largest first.
 * @type {(data: ReturnType<Shape['data']>, overTime: boolean, bySum: boolean) => ReturnType<Shape['data']>}
 */
function sorted({ labels, series }, overTime, bySum) {
  /** @param {number} i */
  const size = i => (bySum ? series : series.slice(0, 1)).reduce((sum, each) => sum + Number(each.texts[i]), 0);
  const order = labels.map((_, i) => i).sort((a, b) =>
    overTime ? labels[a].localeCompare(labels[b], 'en', { numeric: true }) : size(b) - size(a));
  return { labels: order.map(i => labels[i]), series: series.map(each => ({ ...each, texts: order.map(i => each.texts[i]) })) };
}
