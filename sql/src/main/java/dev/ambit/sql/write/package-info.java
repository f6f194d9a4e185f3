/**
 * Writes a checked plan as one {@code SELECT}. Aliases are generated, tables are qualified, and expressions are fully
 * parenthesised. A dialect's {@link dev.ambit.sql.write.Renderer} spells the literals, the masks and the barriers.
 * Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.sql.write;

import org.jspecify.annotations.NullMarked;
