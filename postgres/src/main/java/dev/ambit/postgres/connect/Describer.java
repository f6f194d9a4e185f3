package dev.ambit.postgres.connect;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseStatement;
import org.postgresql.core.QueryExecutor;

/** Stands in for pgJDBC's {@code getMetaData}, which leaves a named statement behind whatever the driver's settings. */
final class Describer {
    private Describer() {}

    /** The statement's columns, without running it; null if it is no query. */
    static @Nullable ResultSetMetaData columnsOf(PreparedStatement statement) throws SQLException {
        BaseStatement driver = statement.unwrap(BaseStatement.class);
        driver.executeWithFlags(
                QueryExecutor.QUERY_ONESHOT | QueryExecutor.QUERY_DESCRIBE_ONLY | QueryExecutor.QUERY_SUPPRESS_BEGIN);
        ResultSet none = driver.getResultSet();
        return none == null ? null : none.getMetaData();
    }
}
