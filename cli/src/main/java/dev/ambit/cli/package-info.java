/** The {@code ambit} command: options in, text out. It uses only the public API. */
@NullMarked
package dev.ambit.cli;

import org.jspecify.annotations.NullMarked;
