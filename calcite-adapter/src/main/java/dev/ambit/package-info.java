/**
 * The API for embedding Ambit; start at {@link dev.ambit.Ambit}. With {@code dev.ambit.error}, the JDBC driver and the
 * Calcite schema factory, it is all that a host should depend on.
 */
@NullMarked
package dev.ambit;

import org.jspecify.annotations.NullMarked;
