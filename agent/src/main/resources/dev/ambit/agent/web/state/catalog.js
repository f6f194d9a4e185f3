/** @import { Metric, Named, Problem, Table } from '../shapes.js' */
import * as api from '../base/api.js';
import { Cell } from '../base/cell.js';
import { Query } from './query.js';

/** How many relationships away a column to group by may be. */
const MOST_JOINS = 3;

/** @param {Named} named */
const wordsOf = ({ name, description, synonyms }) => [name, description ?? '', ...synonyms].join(' ');

/**
 * Each word must occur somewhere, in the singular or the plural.
 * @type {(search: string, texts: string[]) => boolean}
 */
function matches(search, texts) {
  const all = texts.join(' ').toLowerCase();
  return search.toLowerCase().split(/[\s,，]+/).every(word => all.includes(word.replace(/(?<=\w{3})(ies|s)$/, '')));
}

/** The tables and metrics that the user may see, and what they have asked of them. */
export class Catalog {
  tables = new Cell(/** @type {Table[] | Problem | null} */ (null));
  search = new Cell('');
  /** @type {Map<Table | Metric, {query: Query, choices: Record<string, string>}>} */
  #asked = new Map();

  async load() {
    if (!Array.isArray(this.tables.get())) this.tables.set(await api.tables().catch(problem => problem));
  }

  all() {
    const tables = this.tables.get();
    return Array.isArray(tables) ? tables : [];
  }

  /** A metric of several tables is listed under each, and given here once. */
  metrics() {
    return [...new Map(this.all().flatMap(table => table.metrics).map(metric => [metric.id, metric])).values()];
  }

  found() {
    const search = this.search.get();
    return {
      metrics: this.metrics().filter(metric => matches(search, [wordsOf(metric), ...this.#tablesOf(metric).map(table => table.name)])),
      tables: this.all().filter(table =>
        matches(search, [...[table, ...table.columns, ...table.dimensions, ...table.metrics].map(wordsOf), ...table.terms])),
    };
  }

  /**
   * The tables by whose columns a metric can be grouped: those that each of its own tables leads to.
   * @param {Metric} metric
   */
  tablesAround(metric) {
    const reached = this.#tablesOf(metric).map(own => {
      const names = new Set([own.name]);
      for (let joins = 0; joins < MOST_JOINS; joins++) {
        this.all().filter(table => names.has(table.name)).flatMap(table => table.related).forEach(name => names.add(name));
      }
      return [...names];
    });
    return reached[0].filter(name => reached.every(names => names.includes(name))).flatMap(name => this.all().filter(table => table.name === name));
  }

  /**
   * The query on a table's or a metric's card, and what was chosen in its form.
   * @param {Table | Metric} subject
   */
  askedOf(subject) {
    const asked = this.#asked.get(subject) ?? { query: new Query(), choices: {} };
    this.#asked.set(subject, asked);
    return asked;
  }

  /** @param {Table} table */
  preview(table) {
    return this.askedOf(table).query.run(signal => api.query(`SELECT * FROM ${table.name}`, signal));
  }

  /**
   * @param {Metric} metric
   * @param {Record<string, string>} choices the fields of its form
   */
  compute(metric, choices) {
    const { by, grain, from, to, top } = (this.askedOf(metric).choices = choices);
    const request = {
      metrics: [metric.id],
      dimensions: by ? [by] : [],
      timeGrain: grain || undefined,
      timeRange: { from: from || undefined, to: to || undefined },
      orderBy: top || !grain ? [`-${metric.id}`] : [],
      limit: Number(top) || undefined,
    };
    return this.askedOf(metric).query.run(signal => api.metrics(request, signal));
  }

  /** @param {Metric} metric */
  #tablesOf(metric) {
    return this.all().filter(table => table.metrics.some(each => each.id === metric.id));
  }
}
