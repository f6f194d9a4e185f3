/** The protocol's binary format for values, to and from the text in which the source gives and takes them. Internal. */
@NullMarked
package dev.ambit.pgwire.binary;

import org.jspecify.annotations.NullMarked;
