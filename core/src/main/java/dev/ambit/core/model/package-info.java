/** What {@code model.json} says, and the loader that reads it. Internal: it may change in any release. */
@NullMarked
package dev.ambit.core.model;

import org.jspecify.annotations.NullMarked;
