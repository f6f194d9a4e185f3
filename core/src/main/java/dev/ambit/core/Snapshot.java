package dev.ambit.core;

/**
 * The source's data at one moment, on which several of one user's queries can run. It holds a connection, and ends by itself as an unread
 * result does. It holds data alone: each query's caller and policy are still the current ones.
 */
public interface Snapshot extends AutoCloseable {
    /** Throws if it has ended. To ask counts as using it. */
    void requireOpen();

    @Override
    void close();
}
