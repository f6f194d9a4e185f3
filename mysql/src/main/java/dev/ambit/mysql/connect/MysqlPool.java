package dev.ambit.mysql.connect;

import com.google.common.collect.MapMaker;
import com.zaxxer.hikari.HikariDataSource;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.mysql.value.MysqlValues;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.ErrorReader;
import dev.ambit.source.run.HikariPools;
import dev.ambit.source.run.Lease;
import dev.ambit.source.run.PoolUsage;
import dev.ambit.source.run.SessionSettings;
import dev.ambit.source.run.SourceSettings;
import dev.ambit.source.value.ValueCodec;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lends the model's connections, each of which has its settings pinned when it is first lent. */
final class MysqlPool implements ConnectionPool {
    private final SessionSettings session;
    private final HikariDataSource pool;
    private final Set<Connection> pinned =
            Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

    MysqlPool(SessionSettings session, HikariDataSource pool) {
        this.session = session;
        this.pool = pool;
    }

    @Override
    public SessionSettings session() {
        return session;
    }

    @Override
    public ValueCodec values() {
        return MysqlValues.INSTANCE;
    }

    @Override
    public ErrorReader errors() {
        return MysqlErrors.INSTANCE;
    }

    @Override
    public SourceSettings settings() {
        throw new AmbitException(SqlState.UNSUPPORTED, "a client cannot have a session of its own on MySQL");
    }

    @Override
    public boolean streamsFreely() {
        return true;
    }

    @Override
    public PoolUsage usage() {
        return HikariPools.usage(pool);
    }

    @Override
    public Lease lease(@Nullable String timeZone) throws SQLException {
        MysqlLease lease;
        try {
            lease = new MysqlLease(pool.getConnection(), pool::evictConnection);
        } catch (SQLException e) {
            throw MysqlErrors.ofConnecting(e);
        }
        if (!pinned.contains(lease.driver())) {
            try {
                MysqlAccount.pin(lease.driver(), session);
            } catch (SQLException e) {
                lease.close();
                throw MysqlErrors.ofConnecting(e);
            }
            pinned.add(lease.driver());
        }
        return lease;
    }

    @Override
    public void close() {
        pool.close();
    }
}
