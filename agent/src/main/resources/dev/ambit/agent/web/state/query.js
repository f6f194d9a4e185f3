/** @import { Problem, Result } from '../shapes.js' */
import { Cell } from '../base/cell.js';

/**
 * @typedef {{status: 'none' | 'stopped'} | {status: 'running', since: number} | {status: 'done', result: Result}
 *   | {status: 'failed', problem: Problem}} Outcome
 */

/** A place for one query at a time. A new one stops the last, so an answer that comes late is never shown for it. */
export class Query {
  outcome = new Cell(/** @type {Outcome} */ ({ status: 'none' }));
  #request = new AbortController();

  /** @param {(signal: AbortSignal) => Promise<Result>} ask */
  async run(ask) {
    this.#request.abort();
    const { signal } = (this.#request = new AbortController());
    this.outcome.set({ status: 'running', since: Date.now() });
    /** @type {Outcome} */
    const outcome = await ask(signal).then(result => ({ status: 'done', result }), problem => ({ status: 'failed', problem }));
    if (!signal.aborted) this.outcome.set(outcome);
  }

  /** The server stops a query whose request is closed. */
  stop() {
    this.#request.abort();
    this.outcome.set({ status: 'stopped' });
  }
}
