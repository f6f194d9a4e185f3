/**
 * What PostgreSQL does with a statement before it reads a row: it inlines subqueries, and fixes dates and time zones.
 * Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.postgres.evaluation;

import org.jspecify.annotations.NullMarked;
