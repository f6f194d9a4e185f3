package dev.ambit.internal.audit;

import java.io.IOException;

/** Where the audit's lines go. */
interface Sink {
    /** Whether anybody reads the lines. */
    boolean isOn();

    /** Writes one whole line, which ends with its newline. */
    void write(byte[] line) throws IOException;

    void close();
}
