/**
 * The functions, operators and types that a query may use, and what is known of them. The facts are in two tables among
 * this package's resources. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.postgres.allow;

import org.jspecify.annotations.NullMarked;
