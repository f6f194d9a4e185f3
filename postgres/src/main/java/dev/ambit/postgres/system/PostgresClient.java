package dev.ambit.postgres.system;

import dev.ambit.postgres.allow.Extension;
import dev.ambit.source.catalog.ClientSession;
import java.util.List;

/** A session over PostgreSQL's own protocol, whose tools expect more of a catalog than {@link StandardCatalog} has. */
public interface PostgresClient extends ClientSession {
    String user();

    /** The name that the client asked for. */
    String database();

    /** For one query. */
    SystemCatalog catalog(StandardCatalog standard, List<Extension> extensions);
}
