/** Keeps stored text from acting on a terminal or a spreadsheet. Internal: it may change in any release. */
@NullMarked
package dev.ambit.core.text;

import org.jspecify.annotations.NullMarked;
