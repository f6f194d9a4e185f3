package dev.ambit.pgwire.catalog;

import dev.ambit.postgres.system.Inventory;
import dev.ambit.postgres.system.RowSink;
import dev.ambit.postgres.system.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows of {@code pg_type} for the types of a caller's columns that do not come with PostgreSQL. Each is like that of a built-in one. */
record OwnTypeRows(Inventory inventory, List<String> columns, List<List<@Nullable String>> builtIn) {
    /** PostgreSQL's functions that read and write an enum. Drivers go by these to tell how a value travels. */
    private static final Map<String, Object> OF_ENUM = Map.of(
            "typinput", 3506, "typoutput", 3507, "typreceive", 3532, "typsend", 3533, "typtype", 'e', "typlen", 4);

    void addTo(RowSink rows) {
        for (Type type : inventory.types().all()) {
            if (!type.isBuiltIn()) {
                Type element = type.element();
                Map<String, Object> own = new HashMap<>(type.isEnum() ? OF_ENUM : Map.of());
                own.putAll(Map.of(
                        "oid", type.oid(),
                        "typname", type.name(),
                        "typnamespace", inventory.namespace(inventory.schemaOf(type)),
                        "typcategory", type.category(),
                        "typispreferred", false,
                        "typelem", element == null ? 0 : element.oid(),
                        "typarray", type.arrayOid(),
                        "typcollation", 0));
                List<@Nullable Object> row = new ArrayList<>(rowOf(element == null ? "text" : "_text"));
                own.forEach((column, value) -> row.set(columns.indexOf(column), value));
                rows.add(row.toArray());
            }
        }
    }

    private List<@Nullable String> rowOf(String type) {
        int name = columns.indexOf("typname");
        return builtIn.stream()
                .filter(row -> type.equals(row.get(name)))
                .findFirst()
                .orElseThrow();
    }
}
