/** Connections through Trino's driver: read-only transactions, streaming, cancelling and errors. Internal: it may change in any release. */
@NullMarked
package dev.ambit.trino.connect;

import org.jspecify.annotations.NullMarked;
