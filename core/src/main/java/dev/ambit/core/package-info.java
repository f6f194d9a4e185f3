/**
 * What entrances use of Ambit. {@link dev.ambit.core.Engine} leads to all of it, and {@code engine.Engines} opens one.
 * Beside these, entrances may use only {@code model} and {@code text}. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.core;

import org.jspecify.annotations.NullMarked;
