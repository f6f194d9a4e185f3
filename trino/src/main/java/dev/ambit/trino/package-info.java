/** Trino as a source. Its cluster does all the work, in any of its catalogs. Internal: it may change in any release. */
@NullMarked
package dev.ambit.trino;

import org.jspecify.annotations.NullMarked;
