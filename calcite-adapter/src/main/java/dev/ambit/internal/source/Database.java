package dev.ambit.internal.source;

import dev.ambit.internal.model.SourceModel;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** A way to reach a PostgreSQL: by the model's account, or through the host's own {@link DataSource}. */
public sealed interface Database permits OwnDatabase, HostDatabase {
    /** The path under which catalogs are read, on which no user's object can shadow one. */
    String CATALOG_PATH = "pg_catalog, pg_temp";

    /**
     * Work in one read-only transaction, under {@link #CATALOG_PATH}. A statement that fails does not end it. To change
     * a setting for the rest of the work, make a local change with {@code execute}.
     */
    interface Inspection<T> {
        T run(Connection connection) throws SQLException;
    }

    static Database of(SourceModel source) {
        return new OwnDatabase(source);
    }

    static Database of(DataSource dataSource) {
        return new HostDatabase(dataSource);
    }

    <T> T inspect(Inspection<T> inspection) throws SQLException;

    /** Connections under {@code session}; at most {@code size} of them, unless the host decides that. */
    Connections connections(Session session, int size);
}
