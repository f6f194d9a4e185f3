/**
 * Writes a checked plan as one {@code SELECT}. Aliases are generated, tables are qualified, expressions are fully
 * parenthesised, and literals are quoted afresh from their values. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.postgres.write;

import org.jspecify.annotations.NullMarked;
