/** Conversations that outlive a restart. A change to the tables needs a migration, and a turn's older JSON must stay readable.
 * Internal: it may change in any release. */
@NullMarked
package dev.ambit.agent.store;

import org.jspecify.annotations.NullMarked;
