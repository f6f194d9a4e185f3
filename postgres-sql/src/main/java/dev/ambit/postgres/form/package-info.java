/**
 * PostgreSQL's constructs as Calcite operators that know their own spelling: the binder makes them and the writer spells
 * them. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.postgres.form;

import org.jspecify.annotations.NullMarked;
