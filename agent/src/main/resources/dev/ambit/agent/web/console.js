// The SQL console. Its query is kept for the tab, so switching account in the demo asks the same again.
/** @import { Position, Problem } from './shapes.js' */
import * as api from './api.js';
import { h, show } from './dom.js';
import { problem, resultCard } from './result.js';
import { t } from './words.js';

export function consoleView() {
  const output = h('div', { 'aria-live': 'polite' });
  const button = h('button', { class: 'primary', id: 'run', onclick: () => run(editor.value) }, t('run'));
  /** @type {HTMLTextAreaElement} */
  const editor = h('textarea', {
    id: 'sql', rows: 7, spellcheck: 'false', autocapitalize: 'off', 'aria-label': 'SQL', placeholder: 'SELECT …',
    oninput: () => sessionStorage.setItem('draft', editor.value),
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && button.click(),
  }, sessionStorage.getItem('draft'));

  /** @param {string} sql */
  async function run(sql) {
    if (!sql.trim()) return;
    editor.value = sql;
    sessionStorage.setItem('draft', sql);
    sessionStorage.removeItem('ran');
    button.disabled = true;
    show(output, h('p', { class: 'muted' }, t('running')));
    try {
      show(output, resultCard(await api.query(sql)));
      sessionStorage.setItem('ran', sql);
    } catch (thrown) {
      const error = /** @type {Problem} */ (thrown);
      show(output, problem(error));
      if (error.position) moveCaret(error.position);
    }
    button.disabled = false;
  }

  /** @param {Position} position */
  function moveCaret({ line, column }) {
    const lines = editor.value.split('\n');
    const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? '')].slice(0, column - 1).join('')].join('\n');
    editor.focus();
    editor.setSelectionRange(before.length, before.length + editor.value.slice(before.length).search(/\s|$/));
  }

  if (location.hash === '#console' && sessionStorage.getItem('ran') === editor.value) run(editor.value);
  const element = h('main', { class: 'page', id: 'console-view' },
    h('div', { class: 'column' },
      h('div', { class: 'card editor' }, editor, h('div', { class: 'bar' }, h('small', {}, t('runKeys')), button)),
      output));
  return { element, run };
}
