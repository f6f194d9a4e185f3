/**
 * What a model means to a caller: metric queries and their joins, and the search and description of tables. It starts
 * from a {@link dev.ambit.core.VisibleModel}, so it knows nothing that is hidden, and it runs no query. Internal: it
 * may change in any release.
 */
@NullMarked
package dev.ambit.semantics;

import org.jspecify.annotations.NullMarked;
