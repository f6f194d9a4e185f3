/**
 * Connections through pgJDBC that are read-only, bounded in time and memory, and safe behind a pooler. Internal: it may
 * change in any release.
 */
@NullMarked
package dev.ambit.postgres.connect;

import org.jspecify.annotations.NullMarked;
