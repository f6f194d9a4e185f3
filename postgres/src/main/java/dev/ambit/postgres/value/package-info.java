/**
 * PostgreSQL's types as Java sees them, and Java's values as its parameters. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.postgres.value;

import org.jspecify.annotations.NullMarked;
