/**
 * The access that an answer rested on, and whether its reader still has it. Stored conversations hold these records as
 * JSON, so their fields must stay readable. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.agent.access;

import org.jspecify.annotations.NullMarked;
