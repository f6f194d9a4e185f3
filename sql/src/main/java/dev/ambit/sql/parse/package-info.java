/**
 * The recursive-descent parser for the clauses that dialects share. It never backtracks. A dialect's {@link
 * dev.ambit.sql.parse.Grammar} supplies the tokens, the keywords and the operators. Internal: it may change in any
 * release.
 */
@NullMarked
package dev.ambit.sql.parse;

import org.jspecify.annotations.NullMarked;
