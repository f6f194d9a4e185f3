package dev.ambit.postgres.system;

import dev.ambit.source.catalog.ClientSession;
import dev.ambit.source.catalog.Listing;
import java.util.function.Supplier;

/** A session over PostgreSQL's own protocol, whose tools expect more of a catalog than {@link StandardCatalog} has. */
public interface PostgresClient extends ClientSession {
    /** For one query. */
    SystemCatalog catalog(String defaultSchema, Supplier<Listing> listing);
}
