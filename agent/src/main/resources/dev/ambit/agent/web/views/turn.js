// A question and its answer, which may still be growing.
/** @import { Call, Round } from '../shapes.js' */
/** @import { Cell } from '../base/cell.js' */
/** @import { ShownTurn } from '../state/talk.js' */
/** @import { Workspace } from '../state/workspace.js' */
import { arrange, h, once } from '../base/dom.js';
import { knows, t } from '../base/words.js';
import { markdown } from './markdown.js';
import { problem, waiting } from './problem.js';
import { resultCard } from './result.js';

/** @type {(step: string, seconds?: number) => string} */
const stepName = (step, seconds = 0) => t(knows(step) ? step : 'thinking', seconds);

/**
 * @param {Cell<ShownTurn>} turn
 * @param {Workspace} workspace
 * @param {AbortSignal} shown
 */
export function turnView(turn, workspace, shown) {
  const question = h('p', { class: 'question' }, turn.get().question);
  const element = h('article', { class: 'turn' });
  /** @param {string} word */
  const again = word => h('button', { class: 'again', onclick: () => workspace.chat.ask(turn.get().question) }, t(word));
  const words = once((/** @type {Round} */ round) => h('div', { class: 'words' }, markdown(round.text)));
  const outcome = once((/** @type {Call} */ call) => {
    if (call.result) return resultCard(call.result, workspace, shown);
    return call.error
      ? h('details', { class: 'step' }, h('summary', {}, t('refused')), h('pre', {}, call.arguments), problem(call.error))
      : h('p', { class: 'step' }, stepName(call.tool));
  });

  /** @type {(turn: ShownTurn, current: AbortSignal) => HTMLElement[]} */
  const ending = ({ withheld, activity, error, stopped }, current) => {
    if (withheld) return [h('div', { class: 'card bar withheld' }, h('span', { class: 'muted' }, t('withheld')), again('runAgain'))];
    if (activity) return [waiting(stepName(activity.step, activity.seconds), activity.since, current)];
    if (error) return [problem(error), again('tryAgain')];
    return stopped ? [h('p', { class: 'step' }, t('stopped')), again('tryAgain')] : [];
  };
  turn.watch(shown, (now, current) =>
    arrange(element, [question, ...now.rounds.flatMap(round => [words(round), ...round.calls.map(outcome)]), ...ending(now, current)]));
  return element;
}
