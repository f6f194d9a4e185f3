/** Trino's tokens, keywords, precedence, types and special forms. Internal: it may change in any release. */
@NullMarked
package dev.ambit.trino.grammar;

import org.jspecify.annotations.NullMarked;
