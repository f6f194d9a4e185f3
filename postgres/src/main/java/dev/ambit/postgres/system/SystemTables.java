package dev.ambit.postgres.system;

import com.google.common.collect.Maps;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tables and views that come with the source's version of PostgreSQL. Thread-safe. */
public final class SystemTables {
    private final Map<String, CatalogTable> byName;
    private final List<Inventory.Relation> relations;

    public SystemTables(Collection<CatalogTable> tables) {
        this.byName = Maps.uniqueIndex(tables, CatalogTable::sqlName);
        this.relations = tables.stream()
                .map(table -> new Inventory.Relation(
                        table.oid(),
                        table.schema().equals(StandardCatalog.SCHEMA)
                                ? Inventory.INFORMATION_SCHEMA
                                : Inventory.PG_CATALOG,
                        table))
                .toList();
    }

    public @Nullable CatalogTable named(String schema, String name) {
        return byName.get(schema + "." + name);
    }

    public List<Inventory.Relation> relations() {
        return relations;
    }
}
