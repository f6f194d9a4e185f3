/**
 * How PostgreSQL spells what Ambit adds to a query: masks, fences, the gate, and the rows of catalog tables. Internal:
 * it may change in any release.
 */
@NullMarked
package dev.ambit.postgres.write;

import org.jspecify.annotations.NullMarked;
