package dev.ambit.source;

import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.SessionSettings;
import java.util.function.Function;

/** A way to reach one database: by the model's account, or through a host's own connections. */
public interface Database {
    /** Runs the work in one read-only transaction, which sees one state of the catalog throughout. */
    <T> T inspect(Function<Inspector, T> work);

    /** At most {@code size} connections, unless the host decides that. */
    ConnectionPool pool(SessionSettings session, int size);
}
