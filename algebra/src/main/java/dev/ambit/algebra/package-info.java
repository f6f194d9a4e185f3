/**
 * The vocabulary that the binder, the rules and the writer share: types, tables, masks, and the few nodes and operators
 * that Calcite lacks, with helpers to build and walk plans. Nothing here knows a dialect, or who may see what.
 * Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.algebra;

import org.jspecify.annotations.NullMarked;
