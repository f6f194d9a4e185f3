/**
 * Where a query's values come from, and the notices that follow from it. It explains results; no filter or mask rests on
 * it. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.policy.lineage;

import org.jspecify.annotations.NullMarked;
