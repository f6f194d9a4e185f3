// What the libraries that index.html loads as plain scripts put on the window.
import 'codemirror/addon/hint/show-hint';

declare global {
  const Chart: typeof import('chart.js').Chart;
}
