/**
 * Running a statement: pools, read-only transactions, cursors, time limits, cancelling and errors. Internal: it may
 * change in any release.
 */
@NullMarked
package dev.ambit.source.run;

import org.jspecify.annotations.NullMarked;
