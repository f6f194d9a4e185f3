package dev.ambit.core.audit;

import java.io.IOException;

/** Where the audit's lines go. */
interface Sink extends AutoCloseable {
    /** Whether anybody reads the lines. */
    boolean isOn();

    /** Writes a JSON object as one line. */
    void write(byte[] record) throws IOException;

    /** Whether a line could be written now, as far as that can be told without writing one. */
    boolean hasRoom();

    @Override
    void close();
}
