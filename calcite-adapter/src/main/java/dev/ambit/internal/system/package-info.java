/**
 * The catalog that callers query: {@code information_schema}, and {@code pg_catalog} for clients of PostgreSQL's protocol.
 * Every row and number is made from what the caller may see. The source's own catalog is never read for them.
 */
@NullMarked
package dev.ambit.internal.system;

import org.jspecify.annotations.NullMarked;
