package dev.ambit.pgwire.catalog;

import static java.util.Objects.requireNonNull;

import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.Extension;
import dev.ambit.postgres.system.BuiltInRows;
import dev.ambit.postgres.system.PostgresClient;
import dev.ambit.postgres.system.StandardCatalog;
import dev.ambit.postgres.system.SystemCatalog;
import java.util.List;
import java.util.Map;

/**
 * A connection over PostgreSQL's protocol, as far as a query can tell.
 *
 * @param settings by PostgreSQL's spelling of their names
 * @param changes the value that each of the query's calls of {@code set_config} gives, by the name that it has there
 * @param processId 0 unless the query asks for it, so that connections share their plans
 */
public record Client(
        String user,
        String database,
        Map<String, String> settings,
        Map<String, String> changes,
        int processId,
        BuiltInRows builtIn)
        implements PostgresClient {
    public static final String TIME_ZONE = "TimeZone";
    public static final String SEARCH_PATH = "search_path";

    @Override
    public String timeZone() {
        return requireNonNull(settings.get(TIME_ZONE));
    }

    /** Whether the model's schema is on its search path. Tools take it off to get whole names. */
    boolean searchesSchema() {
        return !List.of("\"\"", Allowlist.BUILT_IN).contains(settings.get(SEARCH_PATH));
    }

    @Override
    public SystemCatalog catalog(StandardCatalog standard, List<Extension> extensions) {
        return new ClientCatalog(this, standard, extensions);
    }
}
