/**
 * The promise on schemas and queries that nobody thought of. A database's tests make them from a seed; this package runs
 * them, judges the outcomes, shrinks what fails and keeps count.
 */
@NullMarked
package dev.ambit.testkit.random;

import org.jspecify.annotations.NullMarked;
