/** Reads Trino's catalogs, and makes sure that the barrier holds on this server. Internal: it may change in any release. */
@NullMarked
package dev.ambit.trino.inspect;

import org.jspecify.annotations.NullMarked;
