/** What the agent's parts share: who asks, and results as data. Internal: it may change in any release. */
@NullMarked
package dev.ambit.agent;

import org.jspecify.annotations.NullMarked;
