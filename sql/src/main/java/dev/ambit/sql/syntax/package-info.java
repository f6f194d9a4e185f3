/**
 * A query as sealed records that know their line and column, and the tokens that it is made from. Nothing here knows a
 * table or a function. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.sql.syntax;

import org.jspecify.annotations.NullMarked;
