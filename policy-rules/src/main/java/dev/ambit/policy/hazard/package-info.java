/**
 * Tells which parts of a plan can fail on some row, and which hold a policy filter that the source is free to run
 * late. Where the two meet, an error could give a hidden row away. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.policy.hazard;

import org.jspecify.annotations.NullMarked;
