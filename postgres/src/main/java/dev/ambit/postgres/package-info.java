/**
 * PostgreSQL as a source. {@link dev.ambit.postgres.PostgresKind} is what Ambit finds, and leads to the parts in the
 * packages below. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.postgres;

import org.jspecify.annotations.NullMarked;
