package dev.ambit.core.engine;

import dev.ambit.core.EngineHealth;
import dev.ambit.core.audit.Audit;
import dev.ambit.core.plan.LivePlanner;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.PoolUsage;
import dev.ambit.source.run.SourceErrors;
import java.sql.SQLException;

/** Asks the parts of an engine how they are. */
record HealthProbe(LivePlanner planners, ConnectionPool connections, Running running, Audit audit)
        implements EngineHealth {
    @Override
    public int runningQueries() {
        return running.count();
    }

    @Override
    public int refusedTables() {
        return planners.last().refusedTables().size();
    }

    @Override
    public boolean isBehindSchema() {
        return planners.current().isBehindSchema();
    }

    @Override
    public void checkSource() {
        planners.current();
        if (!running.fillsPool()) {
            try {
                connections.ping();
            } catch (SQLException e) {
                throw SourceErrors.unavailable("the source", e);
            }
        }
    }

    @Override
    public boolean canAudit() {
        return audit.isWritable();
    }

    @Override
    public PoolUsage pool() {
        return connections.usage();
    }

    @Override
    public long cachedPlans() {
        return planners.last().cachedPlans();
    }
}
