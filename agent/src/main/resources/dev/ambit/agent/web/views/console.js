// The SQL console.
/** @import { Workspace } from '../state/workspace.js' */
import { h, show } from '../base/dom.js';
import { t } from '../base/words.js';
import { editorView } from './editor.js';
import { outcomeView } from './result.js';

/**
 * @param {Workspace} workspace
 * @param {AbortSignal} shown
 */
export function consoleView(workspace, shown) {
  const state = workspace.console;
  const editor = editorView(workspace, shown);
  const stop = h('button', { id: 'stop', onclick: () => state.query.stop() }, t('stop'));
  const earlier = h('ol');
  const history = h('details', { class: 'card sql-history' }, h('summary', {}, t('sqlHistory')), earlier);
  const output = h('div');

  /** @param {string} sql */
  const recall = sql => {
    state.recall(sql);
    history.open = false;
    editor.focus();
  };
  state.history.watch(shown, all => {
    history.hidden = all.length === 0;
    show(earlier, all.map(sql => h('li', {}, h('button', { class: 'quiet', onclick: () => recall(sql) }, h('code', {}, sql)))));
  });
  state.query.outcome.watch(shown, (outcome, current) => {
    stop.hidden = outcome.status !== 'running';
    const ended = outcome.status === 'done' || outcome.status === 'failed';
    // A result says so as soon as the editor has other SQL than its own. One that comes too late arrives folded.
    const summary = h('summary', {}, t('earlierSql'), h('code', {}, state.asked));
    const holder = h('details', { class: 'outcome', open: !ended || state.asked === state.draft.get() },
      summary, outcomeView(outcome, workspace, current));
    state.draft.watch(current, sql => {
      summary.hidden = !ended || sql === state.asked;
      holder.open ||= summary.hidden;
    });
    show(output, holder);
  });
  state.resume();
  return h('div', { class: 'page', id: 'console-view' },
    h('div', { class: 'column' },
      h('div', { class: 'card editor' }, editor.element,
        h('div', { class: 'bar' }, h('small', { class: 'wide' }, t('runKeys')),
          h('span', { class: 'actions' }, stop, h('button', { class: 'primary', id: 'run', onclick: editor.run }, t('run'))))),
      history, output));
}
