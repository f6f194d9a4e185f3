package dev.ambit.postgres.connect;

import dev.ambit.postgres.value.PostgresValues;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.ErrorReader;
import dev.ambit.source.run.Lease;
import dev.ambit.source.run.SessionSettings;
import dev.ambit.source.run.SourceSettings;
import dev.ambit.source.value.ValueCodec;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** What Ambit's own pool and a host's have in common. */
abstract class PostgresPool implements ConnectionPool {
    private final SessionSettings session;
    private final SourceSettings settings = new PostgresSettings(this);

    PostgresPool(SessionSettings session) {
        this.session = session;
    }

    @Override
    public SessionSettings session() {
        return session;
    }

    @Override
    public ValueCodec values() {
        return PostgresValues.INSTANCE;
    }

    @Override
    public ErrorReader errors() {
        return PostgresErrors.INSTANCE;
    }

    @Override
    public SourceSettings settings() {
        return settings;
    }

    @Override
    public void ping() throws SQLException {
        try (Lease lease = lease(null);
                PreparedStatement nothing = lease.prepare("SELECT")) {
            nothing.execute();
        }
    }
}
