/**
 * Finds the joins from a metric's table to the columns that a request names, and writes its {@code FROM} and {@code WHERE}. Internal.
 */
@NullMarked
package dev.ambit.semantics.join;

import org.jspecify.annotations.NullMarked;
