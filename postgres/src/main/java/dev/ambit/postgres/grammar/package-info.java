/**
 * PostgreSQL's tokens, keywords, operators and names of types, and how to quote for it. Shorthand is spelled out as
 * PostgreSQL's own grammar does: {@code TRIM(x)} is {@code btrim(x)}, and {@code LIKE} is {@code ~~}. Internal: it may
 * change in any release.
 */
@NullMarked
package dev.ambit.postgres.grammar;

import org.jspecify.annotations.NullMarked;
