package dev.ambit.pgwire.protocol;

/** A client's message before it is read. */
@SuppressWarnings("ArrayRecordComponent") // Frames are neither compared nor shared.
public record Frame(char type, byte[] body) {
    /** The type of a connection's first message, which has none on the wire. */
    static final char FIRST = 0;
}
