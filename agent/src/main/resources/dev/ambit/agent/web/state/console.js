import * as api from '../base/api.js';
import { Cell } from '../base/cell.js';
import * as kept from '../base/kept.js';
import { Query } from './query.js';

const MOST_IN_HISTORY = 50;

/** The SQL console: its draft, its history and its last query. */
export class Console {
  draft = new Cell(kept.get('draft'));
  /** The latest first. */
  history = new Cell(/** @type {string[]} */ (JSON.parse(kept.get('history') || '[]')));
  query = new Query();
  /** The SQL that the query's outcome is of. */
  asked = '';

  /** @param {string} sql */
  edit(sql) {
    kept.set('draft', sql);
    this.draft.set(sql);
  }

  async run() {
    const sql = this.draft.get();
    if (!sql.trim()) return;
    this.asked = sql;
    this.#remember(sql);
    kept.set('ran', '');
    await this.query.run(signal => api.query(sql, signal));
    if (this.query.outcome.get().status === 'done') kept.set('ran', this.asked);
  }

  /** After a reload, or a switch of account in the demo, a query that had its answer is asked again. */
  resume() {
    if (this.query.outcome.get().status === 'none' && kept.get('ran') === this.draft.get()) this.run();
  }

  /**
   * Puts other SQL into the editor. What stood there goes into the history, even if it never ran.
   * @param {string} sql
   */
  recall(sql) {
    if (this.draft.get().trim()) this.#remember(this.draft.get());
    this.edit(sql);
  }

  /** @param {string} sql */
  #remember(sql) {
    this.history.set([sql, ...this.history.get().filter(earlier => earlier !== sql)].slice(0, MOST_IN_HISTORY));
    kept.set('history', JSON.stringify(this.history.get()));
  }
}
