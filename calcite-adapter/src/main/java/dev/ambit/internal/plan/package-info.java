/**
 * The pipeline: the source's catalog, the model's policies bound against it, and the steps from a caller's SQL to the
 * one statement that is sent. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.internal.plan;

import org.jspecify.annotations.NullMarked;
