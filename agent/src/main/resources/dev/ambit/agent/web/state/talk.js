/** @import { AnswerEvent, Problem, Round, Turn } from '../shapes.js' */
import * as api from '../base/api.js';
import { Cell } from '../base/cell.js';

/**
 * @typedef {{step: string, seconds?: number, since: number}} Activity what an answer waits for; `step` is a word's key or a tool's name
 * @typedef {Turn & {activity?: Activity, stopped?: boolean}} ShownTurn
 */

const RECONNECT_MILLIS = 2000;
const CANCELLED = '57014';

/** @type {(step: string, seconds?: number) => Activity} */
const doing = (step, seconds) => ({ step, seconds, since: Date.now() });
/** @param {string} question */
const unanswered = question => new Cell(/** @type {ShownTurn} */ ({ question, rounds: [], activity: doing('thinking') }));

/** @type {(turn: ShownTurn, event: AnswerEvent) => Partial<ShownTurn>} */
function change({ rounds }, event) {
  const last = rounds.at(-1);
  // Text after a call's result begins the next round.
  const [earlier, open] = last?.calls.length === 0 ? [rounds.slice(0, -1), last] : [rounds, /** @type {Round} */ ({ text: '', calls: [] })];
  switch (event.name) {
    case 'text': return { rounds: [...earlier, { ...open, text: open.text + event.data.text }], activity: doing('thinking') };
    case 'retry': return { rounds: earlier };
    case 'waiting': return { activity: doing('waiting', event.data.seconds) };
    case 'call': return { activity: doing(event.data.tool) };
    case 'result': return { rounds: [...earlier, { ...open, calls: [event.data] }], activity: doing('thinking') };
    default: return {};
  }
}

/** One conversation. Its answer goes on here whether or not it is shown, and on the server whether or not this page is open. */
export class Talk {
  /** Null while they are being loaded. */
  turns = new Cell(/** @type {Cell<ShownTurn>[] | null} */ ([]));
  problem = new Cell(/** @type {Problem | null} */ (null));
  busy = new Cell(false);
  #alive;
  #stopping = false;

  /**
   * @param {string} id empty until the server has the first question
   * @param {AbortSignal} alive
   */
  constructor(id, alive) {
    this.id = id;
    this.#alive = alive;
  }

  /** The server decides anew each time which turns the user may still see. */
  async load() {
    if (!this.id || this.busy.get()) return;
    this.turns.set(null);
    this.problem.set(null);
    await this.#fetch().catch(problem => {
      this.turns.set([]);
      this.problem.set(problem);
    });
  }

  /**
   * Ends once the server has the question, and throws if it has not.
   * @param {string} question
   */
  async ask(question) {
    const turn = unanswered(question);
    const earlier = this.turns.get() ?? [];
    this.turns.set([...earlier, turn]);
    this.problem.set(null);
    this.busy.set(true);
    const events = api.ask(question, this.id || undefined);
    try {
      const { value } = await events.next();
      this.id = value.data.conversation;
    } catch (problem) {
      this.turns.set(earlier);
      this.busy.set(false);
      throw problem;
    }
    this.#follow(turn, events);
  }

  stop() {
    this.#stopping = true;
    return api.stopAnswer(this.id);
  }

  async #fetch() {
    const { turns, running } = await api.conversation(this.id);
    if (this.busy.get()) return;
    const live = running === undefined ? [] : [unanswered(running)];
    this.turns.set([...turns.map(turn => new Cell(/** @type {ShownTurn} */ (turn))), ...live]);
    // Somebody who joins may be told only how the answer ended, so the stored turn has the last word.
    live.forEach(turn => this.#follow(turn, api.joinAnswer(this.id)).then(() => this.#fetch()).catch(() => {}));
  }

  /**
   * @param {Cell<ShownTurn>} turn
   * @param {AsyncGenerator<AnswerEvent>} events
   */
  async #follow(turn, events) {
    this.#stopping = false;
    this.busy.set(true);
    try {
      for await (const event of events) turn.merge(change(turn.get(), event));
    } catch (thrown) {
      const error = /** @type {Problem} */ (thrown);
      turn.merge(this.#stopping && error.sqlState === CANCELLED ? { stopped: true } : { error });
    }
    turn.merge({ activity: undefined });
    this.busy.set(false);
    if (turn.get().error?.sqlState === api.UNREACHABLE.sqlState) await this.#reconnect();
  }

  /** The answer may well be going on, behind a connection that was lost. */
  async #reconnect() {
    for (let reached = false; !reached; ) {
      await new Promise(resolve => setTimeout(resolve, RECONNECT_MILLIS));
      if (this.#alive.aborted || this.busy.get()) return;
      reached = await this.#fetch().then(() => true, problem => problem.sqlState !== api.UNREACHABLE.sqlState);
    }
  }
}
