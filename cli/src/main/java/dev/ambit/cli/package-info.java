/** The {@code ambit} command: options in, text out. */
@NullMarked
package dev.ambit.cli;

import org.jspecify.annotations.NullMarked;
