package dev.ambit.postgres.system;

import com.google.common.base.Suppliers;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.source.catalog.Listing;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What every caller has: {@code information_schema} and {@code current_schema}. */
public final class StandardCatalog implements SystemCatalog {
    public static final String SCHEMA = "information_schema";
    public static final SystemTables TABLES = SystemTables.read(StandardCatalog.class, "information_schema.txt");

    private final String defaultSchema;
    private final String database;
    private final Supplier<Inventory> inventory;
    private final Effort effort = new Effort();

    /** {@code database} is what the tables give as their catalog's name. The listing is made only if a query needs it. */
    public StandardCatalog(String defaultSchema, String database, Supplier<Listing> listing) {
        this.defaultSchema = defaultSchema;
        this.database = database;
        this.inventory = Suppliers.memoize(() -> Inventory.of(listing.get()));
    }

    public Inventory inventory() {
        return inventory.get();
    }

    public Effort effort() {
        return effort;
    }

    @Override
    public @Nullable SuppliedTable table(String schema, String name) {
        return TABLES.table(
                schema + "." + name, effort, rows -> new InformationSchema(inventory(), database, rows).addRows(name));
    }

    @Override
    public @Nullable Macro macro(String name, List<@Nullable String> constants) {
        return name.equals("current_schema") && constants.isEmpty()
                ? new Macro(Quoting.string(defaultSchema) + "::name")
                : null;
    }
}
