/**
 * PostgreSQL's {@code SELECT} as sealed records, and the lexer and recursive-descent parser that make them. The parser
 * never backtracks, and spells out shorthand as PostgreSQL's grammar does: {@code TRIM(x)} is {@code btrim(x)} and
 * {@code LIKE} is {@code ~~}. Nothing here knows a table or a function. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.postgres.syntax;

import org.jspecify.annotations.NullMarked;
