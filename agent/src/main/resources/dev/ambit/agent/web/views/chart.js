// A result's picture. Chart.js paints on a canvas, so a label can only ever be text; the table below says the same to a screen reader.
/** @import { ChartConfiguration, Scale } from 'chart.js' */
/** @import { Result } from '../shapes.js' */
/** @import { Placed, Shape } from '../base/shape.js' */
import { Cell } from '../base/cell.js';
import { h, show } from '../base/dom.js';
import { figure, short } from '../base/numbers.js';
import { instant, shapeOf, totals } from '../base/shape.js';
import { t } from '../base/words.js';

const COLORS = ['#12988a', '#e08a1e', '#4a7fd6', '#c9508a', '#7a9e2f', '#8e6bc9', '#d1553f', '#38a7c9', '#a58052', '#7d8a94'];
const LONGEST_LABEL = 24;
const MOST_DOTS = 40;
const BAR_PIXELS = 26;
/** Figures that differ by more than this factor cannot share an axis. */
const COMPARABLE = 20;

/** @param {string} label */
const clipped = label => {
  const letters = [...label.replace(/ 00:00:00([+-]\d\d(:\d\d)?)?$/, '')];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join('')}…` : letters.join('');
};

/**
 * @param {Result} result
 * @param {AbortSignal} shown
 */
export function chart(result, shown) {
  const figures = totals(result);
  if (figures) {
    return h('dl', { class: 'totals' }, figures.map(({ column, text }) =>
      h('div', {}, h('dt', {}, column.name), h('dd', {}, text === null ? 'NULL' : figure(text, column.format)))));
  }
  const shape = shapeOf(result);
  if (!shape) return null;

  const together = !shape.isSplit && shape.measures.length > 1;
  const choice = new Cell({
    kind: shape.overTime ? 'line' : 'bars',
    measures: together && areComparable(shape) ? shape.measures : shape.measures.slice(-1),
  });
  const kinds = [...(shape.overTime ? ['line'] : []), 'bars', 'columns', ...(shape.isSplit ? ['stacked'] : []), 'noChart'];
  const buttons = kinds.map(kind => h('button', { class: kind, onclick: () => choice.merge({ kind }) }, t(kind)));
  const options = [...(together ? [shape.measures] : []), ...shape.measures.map(measure => [measure])];
  const select = h('select', { 'aria-label': t('chartMeasure') }, options.map(measures =>
    h('option', { selected: String(measures.map(each => each.index)) === String(choice.get().measures.map(each => each.index)) },
      measures.length > 1 ? t('allMeasures') : measures[0].name)));
  select.addEventListener('change', () => choice.merge({ measures: options[select.selectedIndex] }));
  const title = h('small');
  const area = h('div', { class: 'plot' });

  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => choice.merge({}), { signal: shown });
  choice.watch(shown, ({ kind, measures }, chosen) => {
    const words = t('chartOf', measures.map(each => each.name).join(', '), shape.axis);
    const config = configuration(shape, kind, measures);
    const canvas = h('canvas', { role: 'img', 'aria-label': words });
    const bars = (config.data.labels ?? []).length * Math.max(1, config.data.datasets.length / 2);
    show(title, words);
    buttons.forEach((button, i) => (button.ariaPressed = String(kinds[i] === kind)));
    area.style.height = kind === 'bars' ? `${bars * BAR_PIXELS + 60}px` : '';
    area.hidden = kind === 'noChart';
    show(area, canvas);
    // It takes its size and its colours from the page, so it must be on the page first.
    const frame = requestAnimationFrame(() => {
      const { color, borderColor } = getComputedStyle(area);
      Object.assign(Chart.defaults, { color, borderColor });
      const drawn = new Chart(canvas, config);
      chosen.addEventListener('abort', () => drawn.destroy());
    });
    chosen.addEventListener('abort', () => cancelAnimationFrame(frame));
  });
  return h('figure', { class: 'chart' },
    h('figcaption', {}, title,
      h('span', { class: 'pills', role: 'group', 'aria-label': t('chartKind') }, options.length > 1 && select, buttons)),
    area);
}

/** @param {Shape} shape */
function areComparable(shape) {
  const sizes = shape.data(shape.measures).series.map(({ texts }) => Math.max(...texts.map(text => Math.abs(Number(text)))));
  return Math.max(...sizes) <= COMPARABLE * Math.min(...sizes);
}

/**
 * Rows without a time have no place on a line. At its end they would look like a fall.
 * @param {ReturnType<Shape['data']>} data
 */
function dated({ labels, series }) {
  /** @type {(value: unknown, i: number) => boolean} */
  const hasTime = (_, i) => labels[i] !== 'NULL';
  return { labels: labels.filter(hasTime), series: series.map(each => ({ ...each, texts: each.texts.filter(hasTime) })) };
}

/** @type {(shape: Shape, kind: string, measures: Placed[]) => ChartConfiguration} */
function configuration(shape, kind, measures) {
  const { labels, series } = kind === 'line' ? dated(shape.data(measures)) : shape.data(measures);
  // On a line, a gap in time is as wide as it is long.
  const instants = kind === 'line' && labels.every(label => !Number.isNaN(instant(label))) ? labels.map(instant) : null;
  const stacked = kind === 'stacked';
  const labelAxis = {
    stacked,
    grid: { display: false },
    ticks: {
      maxRotation: 0,
      autoSkip: kind !== 'bars',
      autoSkipPadding: 16,
      callback: (/** @type {string | number} */ at) => clipped(labels[instants ? instants.indexOf(Number(at)) : Number(at)]),
    },
    ...(instants && {
      type: /** @type {const} */ ('linear'),
      min: instants[0],
      max: instants.at(-1),
      afterBuildTicks: (/** @type {Scale} */ axis) => (axis.ticks = instants.map(value => ({ value }))),
    }),
  };
  const format = measures.every(each => each.format?.style === measures[0].format?.style) ? measures[0].format : undefined;
  const valueAxis = {
    stacked,
    beginAtZero: true,
    ticks: { maxTicksLimit: 6, maxRotation: 0, callback: (/** @type {string | number} */ value) => short(Number(value), format) },
  };
  return {
    type: kind === 'line' ? 'line' : 'bar',
    data: {
      labels: instants ?? labels,
      datasets: series.map(({ name, texts }, i) => ({
        label: name || "''",
        data: texts.map(text => (text === null ? null : Number(text))),
        backgroundColor: COLORS[i % COLORS.length],
        borderColor: COLORS[i % COLORS.length],
        ...(kind === 'line' ? { borderWidth: 2, pointRadius: labels.length > MOST_DOTS ? 0 : 2.5 } : { borderRadius: 3, maxBarThickness: 48 }),
      })),
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      indexAxis: kind === 'bars' ? 'y' : 'x',
      interaction: { mode: 'index', intersect: false, axis: kind === 'bars' ? 'y' : 'x' },
      scales: kind === 'bars' ? { y: labelAxis, x: valueAxis } : { x: labelAxis, y: valueAxis },
      plugins: {
        legend: { display: series.length > 1, position: 'bottom', labels: { boxWidth: 10, boxHeight: 10 } },
        tooltip: {
          callbacks: {
            title: ([item]) => labels[item.dataIndex],
            label: ({ datasetIndex, dataIndex }) => {
              const { name, texts, column } = series[datasetIndex];
              return `${name}: ${figure(texts[dataIndex] ?? 'NULL', column.format)}`;
            },
          },
        },
      },
    },
  };
}
