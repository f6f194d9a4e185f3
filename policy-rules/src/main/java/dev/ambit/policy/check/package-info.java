/**
 * The last look at a plan before it is written, so that a fault in the rules or in the placement of barriers is a
 * refusal and not a leak. It reads the policies as the model states them, and shares no code with either. It does share
 * {@link dev.ambit.policy.hazard} and {@link dev.ambit.algebra.VisibleKey} with the barrier, and so cannot catch
 * a wrong verdict on what can fail, or on where a column comes from. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.policy.check;

import org.jspecify.annotations.NullMarked;
