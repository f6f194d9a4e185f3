/** What the source's catalog says of its tables, types and functions. Internal: it may change in any release. */
@NullMarked
package dev.ambit.internal.catalog;

import org.jspecify.annotations.NullMarked;
