/**
 * Turns a syntax tree into Calcite's algebra: it resolves names, and builds joins, groups and subqueries. A dialect's
 * {@link dev.ambit.sql.bind.BindingRules} bind the functions and operators. Typing is left to the source. Internal: it
 * may change in any release.
 */
@NullMarked
package dev.ambit.sql.bind;

import org.jspecify.annotations.NullMarked;
