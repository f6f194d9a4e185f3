/**
 * PostgreSQL's text, in and out: {@code syntax} parses it, {@code bind} turns it into algebra with the names that
 * {@code allow} admits, and {@code write} turns algebra back into text. This package holds what they share. Internal: it
 * may change in any release.
 */
@NullMarked
package dev.ambit.postgres;

import org.jspecify.annotations.NullMarked;
