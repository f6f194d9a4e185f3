package dev.ambit.core;

/** Is told of every query, for a server's metrics. It is called on the query's own thread, and must be quick. */
public interface QueryObserver {
    QueryObserver NONE = new QueryObserver() {};

    /** A plan was taken from the cache, or else made. */
    default void planned(boolean wasCached, long nanos) {}

    /** The source has given a query's first rows. The time includes the wait for a connection. */
    default void answered(long nanos) {}

    /** {@code outcome} is the audit's word for it. */
    default void ended(String entrance, String outcome, long rows) {}
}
