/** The one exception that Ambit throws, and what it carries. Part of the public API. */
@NullMarked
package dev.ambit.error;

import org.jspecify.annotations.NullMarked;
