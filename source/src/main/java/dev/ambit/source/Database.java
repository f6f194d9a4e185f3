package dev.ambit.source;

import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.Lease;
import dev.ambit.source.run.SessionSettings;
import dev.ambit.source.run.SourceErrors;
import java.sql.SQLException;
import java.util.function.Function;

/** A way to reach one database: by the model's account, or through a host's own connections. */
public interface Database {
    /** Runs the work in one read-only transaction, which sees one state of the catalog throughout. */
    <T> T inspect(Function<Inspector, T> work);

    /** Does the work of {@link #inspect}, and makes any failure to read the source one that a caller may see. */
    static <T> T inspecting(Lease.Work<T> work) {
        try {
            return work.run();
        } catch (Inspector.Failure e) {
            throw SourceErrors.unavailable("the source", e.failure());
        } catch (SQLException e) {
            throw SourceErrors.unavailable("the source", e);
        }
    }

    /** At most {@code size} connections, unless the host decides that. */
    ConnectionPool pool(SessionSettings session, int size);
}
