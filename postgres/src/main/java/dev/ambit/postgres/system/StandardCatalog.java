package dev.ambit.postgres.system;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.source.catalog.Listing;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What every caller has: {@code information_schema} and {@code current_schema}. */
public final class StandardCatalog implements SystemCatalog {
    public static final String SCHEMA = "information_schema";

    private final SystemTables tables;
    private final String defaultSchema;
    private final @Nullable PostgresClient client;
    private final Supplier<Inventory> inventory;
    private final Effort effort = new Effort();

    /** The listing is made only if a query needs it. */
    public StandardCatalog(
            SystemTables tables, String defaultSchema, @Nullable PostgresClient client, Supplier<Listing> listing) {
        this.tables = tables;
        this.defaultSchema = defaultSchema;
        this.client = client;
        this.inventory = Suppliers.memoize(() -> Inventory.of(listing.get()));
    }

    public SystemTables tables() {
        return tables;
    }

    public String defaultSchema() {
        return defaultSchema;
    }

    public Inventory inventory() {
        return inventory.get();
    }

    public Effort effort() {
        return effort;
    }

    /** The caller's own tables, and for a client of PostgreSQL's protocol the catalog's too. */
    public Iterable<Inventory.Relation> relations() {
        return Iterables.concat(inventory().relations(), client == null ? List.of() : tables.relations());
    }

    @Override
    public @Nullable SuppliedTable table(String schema, String name) {
        CatalogTable table = schema.equals(SCHEMA) ? tables.named(schema, name) : null;
        String database = client == null ? defaultSchema : client.database();
        String user = client == null ? null : client.user();
        return table == null
                ? null
                : table.supplied(
                        effort,
                        rows -> new InformationSchema(inventory(), relations(), database, user, rows).addRows(name));
    }

    @Override
    public @Nullable Macro macro(String name, List<@Nullable String> constants) {
        return name.equals("current_schema") && constants.isEmpty()
                ? new Macro(Quoting.string(defaultSchema) + "::name")
                : null;
    }
}
