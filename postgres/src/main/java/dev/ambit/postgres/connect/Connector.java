package dev.ambit.postgres.connect;

import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.SessionSettings;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A way to get pgJDBC's connections. */
public sealed interface Connector permits OwnConnector, HostConnector {
    /**
     * Work in one read-only transaction, in which only PostgreSQL's own names need no schema. A statement that fails does not
     * end it. To change a setting for the rest of the work, make a local change with {@code execute}.
     */
    interface Inspection<T> {
        T run(Connection connection) throws SQLException;
    }

    static Connector of(String url, @Nullable String username, @Nullable String password) {
        return new OwnConnector(url, username, password);
    }

    static Connector of(DataSource dataSource) {
        return new HostConnector(dataSource);
    }

    <T> T inspect(Inspection<T> inspection) throws SQLException;

    ConnectionPool pool(SessionSettings session, int size);
}
