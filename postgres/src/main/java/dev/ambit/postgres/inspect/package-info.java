/**
 * Reads the source's real catalog, while a model is loaded, drafted or checked. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.postgres.inspect;

import org.jspecify.annotations.NullMarked;
