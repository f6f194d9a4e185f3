/**
 * What Ambit must know of a database's SQL, as one {@link dev.ambit.sql.Dialect}. The packages below this one hold what
 * all dialects share: {@code syntax} is the tree, {@code parse} makes it from text, {@code bind} turns it into algebra,
 * and {@code write} turns algebra back into text. Internal: it may change in any release.
 */
@NullMarked
package dev.ambit.sql;

import org.jspecify.annotations.NullMarked;
