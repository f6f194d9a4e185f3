package dev.ambit.cli;

import dev.ambit.core.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.List;

/** The standard streams. They are plain writers, so that a full disk or a closed pipe stops the command. */
record Terminal(InputStream in, Writer out, Writer err) {
    /** Lines that may hold names from a database or a model. */
    void print(List<String> lines) throws IOException {
        for (String line : lines) {
            out.append(Printable.line(line)).append('\n');
        }
        out.flush();
    }
}
