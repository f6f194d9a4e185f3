/**
 * The planner rules that filter and mask a scan, and the means to run them on a whole plan, be it Ambit's or stock
 * Calcite's. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.policy.rule;

import org.jspecify.annotations.NullMarked;
