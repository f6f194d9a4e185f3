/** What an expression means in Trino, which functions are allowed, and which calls cannot fail. Internal: it may change in any release. */
@NullMarked
package dev.ambit.trino.bind;

import org.jspecify.annotations.NullMarked;
