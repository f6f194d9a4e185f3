/**
 * Talking to PostgreSQL: connections, read-only sessions, cursors, time limits, values and errors. Nothing here knows
 * who is asking. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.internal.source;

import org.jspecify.annotations.NullMarked;
