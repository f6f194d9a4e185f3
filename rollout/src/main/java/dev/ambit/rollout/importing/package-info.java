/**
 * Reads dbt's and Open Semantic Interchange's definitions into a file for {@code include}. It writes meaning only, and never policy.
 * Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.rollout.importing;

import org.jspecify.annotations.NullMarked;
