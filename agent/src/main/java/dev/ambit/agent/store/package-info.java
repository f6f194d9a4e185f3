/** Conversations that outlive a restart. A change to what is stored needs a migration. Internal: it may change in any release. */
@NullMarked
package dev.ambit.agent.store;

import org.jspecify.annotations.NullMarked;
