/**
 * The vocabulary that the binder, the rules and the writer share: types, tables, and the few nodes and operators that
 * Calcite lacks. Nothing here knows SQL text or a policy. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.algebra;

import org.jspecify.annotations.NullMarked;
