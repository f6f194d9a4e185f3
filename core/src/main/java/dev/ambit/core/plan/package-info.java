/**
 * The pipeline from a caller's SQL to the one statement that is sent, and the cache of its results. Internal: it may
 * change in any release.
 */
@NullMarked
package dev.ambit.core.plan;

import org.jspecify.annotations.NullMarked;
