package dev.ambit.pgwire.catalog;

import static java.util.Objects.requireNonNull;

import dev.ambit.postgres.system.PostgresClient;
import dev.ambit.postgres.system.SystemCatalog;
import dev.ambit.source.catalog.Listing;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A connection over PostgreSQL's protocol, as far as a query can tell.
 *
 * @param database the name that the client asked for
 * @param settings by PostgreSQL's spelling of their names
 */
public record Client(String user, String database, Map<String, String> settings) implements PostgresClient {
    public static final String TIME_ZONE = "TimeZone";

    @Override
    public String timeZone() {
        return requireNonNull(settings.get(TIME_ZONE));
    }

    @Override
    public SystemCatalog catalog(String defaultSchema, Supplier<Listing> listing) {
        return new ClientCatalog(this, defaultSchema, listing);
    }
}
