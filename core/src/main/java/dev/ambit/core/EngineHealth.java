package dev.ambit.core;

import dev.ambit.source.run.PoolUsage;

/** What a server's monitors ask of an engine. Thread-safe. */
public interface EngineHealth {
    /** How many queries run, or have rows left to read. */
    int runningQueries();

    /** How many tables were refused for a change of the source's schema when that was last looked at. It never waits. */
    int refusedTables();

    /** Whether the source's schema has changed since the model was loaded. It may have to ask the source. */
    boolean isBehindSchema();

    /**
     * Throws if the source cannot be reached, and notices changes of its schema. A pool whose connections are all in
     * use counts as reaching it.
     */
    void checkSource();

    PoolUsage pool();

    long cachedPlans();

    /** Whether a query would find that the audit can be written. */
    boolean canAudit();
}
