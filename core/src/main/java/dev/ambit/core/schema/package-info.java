/**
 * Holds a model against the source's schema, when it is loaded and after each change there, and works out what exists
 * for each kind of caller. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.core.schema;

import org.jspecify.annotations.NullMarked;
