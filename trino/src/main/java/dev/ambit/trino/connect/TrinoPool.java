package dev.ambit.trino.connect;

import com.zaxxer.hikari.HikariDataSource;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.ErrorReader;
import dev.ambit.source.run.HikariPools;
import dev.ambit.source.run.Lease;
import dev.ambit.source.run.PoolUsage;
import dev.ambit.source.run.SessionSettings;
import dev.ambit.source.run.SourceSettings;
import dev.ambit.source.value.ValueCodec;
import dev.ambit.trino.value.TrinoValues;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Lends the model's connections. One holds no socket, so the pool only bounds how many queries run at once. */
record TrinoPool(SessionSettings session, HikariDataSource pool, PlannerSettings planner) implements ConnectionPool {
    @Override
    public ValueCodec values() {
        return TrinoValues.INSTANCE;
    }

    @Override
    public ErrorReader errors() {
        return TrinoErrors.INSTANCE;
    }

    @Override
    public SourceSettings settings() {
        throw new AmbitException(SqlState.UNSUPPORTED, "a client cannot have a session of its own on Trino");
    }

    @Override
    public boolean streamsFreely() {
        return true;
    }

    /** Trino's own limit would also count the time for which the caller does not read. */
    @Override
    public boolean enforcesTimeout() {
        return false;
    }

    @Override
    public PoolUsage usage() {
        return HikariPools.usage(pool);
    }

    @Override
    public Lease lease(@Nullable String timeZone) throws SQLException {
        return new TrinoLease(pool.getConnection(), session, planner, pool::evictConnection);
    }

    @Override
    public void close() {
        pool.close();
    }
}
