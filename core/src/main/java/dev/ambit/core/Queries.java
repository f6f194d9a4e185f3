package dev.ambit.core;

import dev.ambit.error.AmbitException;
import dev.ambit.source.run.Cancellation;
import dev.ambit.source.value.Description;

/** Takes callers' SQL. Every refusal and failure is an {@link AmbitException}. Thread-safe. */
public interface Queries {
    /** Refuses a user who could not ask anything, such as an unknown one, and writes that to the audit. */
    void admit(Origin origin);

    /** Runs a query up to its first rows. */
    Answer run(Query query, Cancellation cancellation);

    /** Asks the source for a query's columns and parameters without running it. */
    Description describe(Query query, Cancellation cancellation);

    /** The number of the caller's parameters. A query that could not run is refused here. */
    int countParameters(Query query);

    /** Takes a snapshot for {@link Query.Options}. It counts as one of the user's queries until it ends. */
    Snapshot snapshot(Origin origin);

    /** The source is asked at most whether a rollup is fresh, so nothing is audited. */
    Explained explain(Query query);
}
