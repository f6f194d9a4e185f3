package dev.ambit.cli;

import java.io.InputStream;
import java.io.Writer;

/** The standard streams. They are plain writers, so that a full disk or a closed pipe stops the command. */
record Terminal(InputStream in, Writer out, Writer err) {}
