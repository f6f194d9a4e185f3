/** Trino's spelling of masks, clauses and the barrier. Internal: it may change in any release. */
@NullMarked
package dev.ambit.trino.write;

import org.jspecify.annotations.NullMarked;
