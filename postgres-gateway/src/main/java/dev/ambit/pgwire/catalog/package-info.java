/**
 * The imitation of {@code pg_catalog} that PostgreSQL's tools query. It is made from what the caller may see, and never
 * reads the source's own. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.pgwire.catalog;

import org.jspecify.annotations.NullMarked;
