/**
 * Answers the two questions that the barrier rests on. Can this part of a plan fail on some row? Is it <i>exposed</i>:
 * does it hold a policy filter with no fence above, which the source is free to run last? Where something that can fail
 * reads something exposed, an error could give a hidden row away.
 *
 * <p>Nothing here changes a plan. {@link dev.ambit.policy.barrier} does, and defines the words fence, gate and shield.
 * Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.policy.hazard;

import org.jspecify.annotations.NullMarked;
