/**
 * The rule that answers a metric's aggregates from a rollup. It runs before the policy's rules, which then treat the rollup as they
 * treat any table. Internal.
 */
@NullMarked
package dev.ambit.policy.rollup;

import org.jspecify.annotations.NullMarked;
