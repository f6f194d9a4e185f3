/** JDBC's escapes, such as <code>{d '2026-01-31'}</code>. They are spelled out before a query is parsed. */
@NullMarked
package dev.ambit.sql.escape;

import org.jspecify.annotations.NullMarked;
