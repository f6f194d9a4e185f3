/**
 * Functions and operators that carry their own spelling. The binder makes them, and the writer fills in their operands.
 * Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.sql.template;

import org.jspecify.annotations.NullMarked;
