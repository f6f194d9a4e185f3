/** Trino's types, and how values pass between Java and the driver. Internal: it may change in any release. */
@NullMarked
package dev.ambit.trino.value;

import org.jspecify.annotations.NullMarked;
