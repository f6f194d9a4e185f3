/**
 * Keeps the source from running the caller's expressions on hidden rows, where an error would give them away, while it
 * can still use its indexes. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.policy.barrier;

import org.jspecify.annotations.NullMarked;
