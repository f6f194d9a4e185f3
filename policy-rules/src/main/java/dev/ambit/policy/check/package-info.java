/**
 * The last look at a plan before it is written. It works from the policies as the model states them and shares no code
 * with the rules or the placement of barriers, so that a fault there is a refusal and not a leak. Internal: it may change
 * in any release.
 */
@NullMarked
package dev.ambit.policy.check;

import org.jspecify.annotations.NullMarked;
