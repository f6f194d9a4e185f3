package dev.ambit.postgres.inspect;

import static java.util.Objects.requireNonNull;

import dev.ambit.postgres.system.CatalogTable;
import dev.ambit.postgres.system.SystemTables;
import dev.ambit.source.catalog.StoredTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Reads which tables the source's catalog has, and their columns. */
final class CatalogLayout {
    /** By the server's whole version. */
    private static final Map<String, SystemTables> KNOWN = new ConcurrentHashMap<>();

    private CatalogLayout() {}

    static SystemTables of(String version, CatalogReader catalog) {
        return KNOWN.computeIfAbsent(version, unused -> read(catalog));
    }

    private static SystemTables read(CatalogReader catalog) {
        Map<Integer, CatalogTable> tables = new LinkedHashMap<>();
        catalog.query("catalog", List.of(), row -> {
            tables.putIfAbsent(
                    row.getInt("id"),
                    new CatalogTable(
                            row.getInt("id"),
                            row.getString("schema"),
                            row.getString("table_name"),
                            row.getBoolean("is_view") ? StoredTable.Kind.VIEW : StoredTable.Kind.STORED,
                            new ArrayList<>()));
            requireNonNull(tables.get(row.getInt("id")))
                    .columns()
                    .add(new CatalogTable.Column(
                            row.getString("name"), row.getString("type").intern(), !row.getBoolean("not_null")));
        });
        return new SystemTables(tables.values());
    }
}
