/** What {@code model.json} says, and the loader that reads it. Internal: it may change in any release. */
@NullMarked
package dev.ambit.internal.model;

import org.jspecify.annotations.NullMarked;
