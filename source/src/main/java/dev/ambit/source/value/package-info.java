/**
 * A source's types and values as Java sees them, in results and as parameters. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.source.value;

import org.jspecify.annotations.NullMarked;
