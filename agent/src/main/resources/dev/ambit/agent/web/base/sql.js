// The little that the editor must know of SQL text.
/** @import { Table } from '../shapes.js' */

const NAME = String.raw`(?:"(?:[^"]|"")*"|\x60[^\x60]*\x60|[\p{L}\p{N}_$]+)`;
const TOKEN = new RegExp(String.raw`^(?:${NAME}(?:\.${NAME})*|'(?:[^']|'')*'?|[<>=!|:]+|\S)`, 'u');
const BEFORE_CURSOR = new RegExp(String.raw`(?:(${NAME})\.)?([\p{L}\p{N}_$]*)$`, 'u');
const TABLE_USE = new RegExp(String.raw`(?<![\p{L}\p{N}_$.])(?=(${NAME}(?:\.${NAME})*)(?:\s+(?:as\s+)?(${NAME}))?)`, 'giu');
const MOST_COMPLETIONS = 50;
const LONGEST_NAME = 300;

/** @param {string} name */
const bare = name => name.replace(/["`]/g, '').toLowerCase();

/**
 * Where the token at a column of a line begins and ends. Past the line's end, as for a query that breaks off, it is the last word.
 * @param {string} line
 * @param {number} column from 1, and in characters where JavaScript counts halves of some
 */
export function tokenAt(line, column) {
  const start = [...line].slice(0, column - 1).join('').length;
  const token = TOKEN.exec(line.slice(start));
  return token ? [start, start + token[0].length] : [Math.max(0, line.search(/\S+\s*$/)), line.trimEnd().length];
}

/**
 * The names that could stand at the cursor, of those that the user may see.
 * @param {string} sql
 * @param {string} before the cursor's line up to it
 * @param {Table[]} tables
 */
export function completions(sql, before, tables) {
  const [, qualifier, typed = ''] = BEFORE_CURSOR.exec(before.slice(-LONGEST_NAME)) ?? [];
  const byName = new Map(tables.map(table => [bare(table.name), table]));
  const uses = [...sql.matchAll(TABLE_USE)].flatMap(([, name, alias = name]) => {
    const table = byName.get(bare(name));
    return table ? [{ table, names: [name, alias].map(bare) }] : [];
  });
  /** @param {Table} table */
  const columns = table => [...table.columns, ...table.dimensions].map(column => column.name);
  const metrics = tables.flatMap(table => table.metrics).filter(metric => metric.inSql).map(metric => metric.name);
  let known;
  if (qualifier) known = uses.filter(use => use.names.includes(bare(qualifier))).flatMap(use => columns(use.table));
  else if (/measure\([^()]*$/i.test(before.slice(-LONGEST_NAME))) known = metrics;
  else if (/\b(from|join)\s+\S*$/i.test(before.slice(-LONGEST_NAME))) known = tables.map(table => table.name);
  else known = [...(uses.length ? uses.map(use => use.table) : tables).flatMap(columns), ...tables.map(table => table.name)];
  const names = [...new Set(known)].filter(name => bare(name).startsWith(bare(typed)));
  // A name that is whole needs no list, which would take the Enter that was meant for a new line.
  return { typed, names: names.includes(typed) ? [] : names.slice(0, MOST_COMPLETIONS) };
}
