/**
 * What a source says of its tables and of itself, and what it is told to show a caller of them. Internal: it may change
 * in any release.
 */
@NullMarked
package dev.ambit.source.catalog;

import org.jspecify.annotations.NullMarked;
