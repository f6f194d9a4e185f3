/**
 * Binds PostgreSQL's functions, operators and casts. It tracks types only as far as is needed to tell which expressions
 * can never fail. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.postgres.bind;

import org.jspecify.annotations.NullMarked;
