/**
 * The search and description of tables. This and the packages below start from a {@link dev.ambit.core.VisibleModel}, so they
 * know nothing that is hidden, and they run no query. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.semantics;

import org.jspecify.annotations.NullMarked;
