// The console's editor, on CodeMirror.
/** @import { Position } from '../shapes.js' */
/** @import { Catalog } from '../state/catalog.js' */
/** @import { Workspace } from '../state/workspace.js' */
import { completions, tokenAt } from '../base/sql.js';
import { h } from '../base/dom.js';
import { t } from '../base/words.js';

/** @type {Record<string, string>} */
const MODES = { MySQL: 'text/x-mysql', MariaDB: 'text/x-mariadb', Trino: 'text/x-trino' };

/**
 * @param {Workspace} workspace
 * @param {AbortSignal} shown
 */
export function editorView({ me, console: state, catalog }, shown) {
  const element = h('div', { id: 'sql' });
  /** @param {CodeMirror.Editor} own */
  const complete = own => own.showHint({ hint: () => hints(own, catalog), completeSingle: false, container: element.closest('main') });
  const editor = CodeMirror(element, {
    value: state.draft.get(),
    mode: MODES[me.source.split(' ')[0]] ?? 'text/x-pgsql',
    lineNumbers: true,
    lineWrapping: true,
    inputStyle: 'contenteditable',
    screenReaderLabel: t('editor'),
    // Tab is left to the browser, or the keyboard could never leave the editor.
    extraKeys: { Tab: false, 'Shift-Tab': false, 'Ctrl-Enter': () => void state.run(), 'Cmd-Enter': () => void state.run(), 'Ctrl-Space': complete },
  });
  Object.assign(editor.getInputField(), { tabIndex: 0, role: 'textbox', ariaMultiLine: 'true' });
  editor.on('change', () => state.edit(editor.getValue()));
  // The editor reads what an input method has typed up to 80 ms later.
  let upToDate = Promise.resolve();
  for (const typing of ['input', 'compositionend']) {
    element.addEventListener(typing, () => { upToDate = new Promise(resolve => { setTimeout(resolve, 100); }); });
  }
  editor.on('inputRead', (_, change) => change.origin === '+input' && /[\p{L}_.]$/u.test(change.text.join('')) && complete(editor));
  shown.addEventListener('abort', () => editor.closeHint());
  // When a phone is turned, an open list would stay where it was, outside the screen.
  addEventListener('resize', () => {
    if (!editor.state.completionActive) return;
    editor.refresh();
    complete(editor);
  }, { signal: shown });
  state.draft.watch(shown, sql => sql === editor.getValue() || editor.setValue(sql));
  state.query.outcome.watch(shown, (outcome, current) => {
    editor.closeHint();
    const position = outcome.status === 'failed' && outcome.problem.position;
    if (!position) return;
    state.draft.watch(current, (sql, unchanged) => {
      if (sql !== state.asked) return;
      const mark = markError(editor, position);
      unchanged.addEventListener('abort', () => mark.clear());
    });
  });
  // It measures its lines, so it must be on the page first.
  queueMicrotask(() => editor.refresh());
  catalog.load();
  return { element, focus: () => editor.focus(), run: () => upToDate.then(() => state.run()) };
}

/** @type {(editor: CodeMirror.Editor, position: Position) => CodeMirror.TextMarker} */
function markError(editor, position) {
  const line = Math.min(position.line, editor.lineCount()) - 1;
  const [start, end] = tokenAt(editor.getLine(line), position.column);
  editor.setCursor({ line, ch: start });
  return editor.markText({ line, ch: start }, { line, ch: end }, { className: 'mistake' });
}

/** @type {(editor: CodeMirror.Editor, catalog: Catalog) => CodeMirror.Hints | null} */
function hints(editor, catalog) {
  const cursor = editor.getCursor();
  if (/string|comment/.test(editor.getTokenTypeAt(cursor) ?? '')) return null;
  const { typed, names } = completions(editor.getValue(), editor.getLine(cursor.line).slice(0, cursor.ch), catalog.all());
  const found = { list: names, from: { line: cursor.line, ch: cursor.ch - typed.length }, to: cursor };
  CodeMirror.on(found, 'shown', () => document.querySelector('.CodeMirror-hints')?.setAttribute('aria-label', t('completions')));
  return found;
}
