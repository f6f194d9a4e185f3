package dev.ambit.postgres.system;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ObjectArrays;
import com.google.common.collect.Streams;
import dev.ambit.source.catalog.ListedTable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of {@code information_schema}. A table that is not named here has none.
 *
 * @param user null unless the caller can ask for their own name
 */
record InformationSchema(
        Inventory inventory,
        Iterable<Inventory.Relation> relations,
        String database,
        @Nullable String user,
        RowSink rows) {
    private static final Map<String, Integer> BITS =
            Map.of("int2", 16, "int4", 32, "int8", 64, "float4", 24, "float8", 53);
    private static final Set<String> INTEGERS = Set.of("int2", "int4", "int8");
    private static final Set<String> WITH_MICROSECONDS =
            Set.of("time", "timetz", "timestamp", "timestamptz", "interval");

    void addRows(String table) {
        switch (table) {
            case "schemata" -> schemata();
            case "tables" -> tables();
            case "views" -> views();
            case "columns" -> columns();
            case "table_constraints" -> constraints();
            case "key_column_usage" -> keyColumns();
            case "constraint_column_usage" -> usedColumns();
            case "referential_constraints" -> references();
            case "table_privileges", "role_table_grants" -> tableGrants();
            case "column_privileges", "role_column_grants" -> columnGrants();
            case "enabled_roles" -> rows.of("role_name").add(user);
            case "character_sets" -> rows.of("default_collate_catalog").add(database);
            case "information_schema_catalog_name" -> rows.of("catalog_name").add(database);
            default -> {}
        }
    }

    private void schemata() {
        rows.of("catalog_name", "schema_name", "schema_owner");
        inventory.namespaces().keySet().forEach(schema -> rows.add(database, schema, user));
    }

    private void tableGrants() {
        rows.of("grantor", "grantee", "table_catalog", "table_schema", "table_name");
        inventory
                .relations()
                .forEach(each -> rows.add(
                        user,
                        user,
                        database,
                        each.table().schema(),
                        each.table().name()));
    }

    private void columnGrants() {
        rows.of("grantor", "grantee", "table_catalog", "table_schema", "table_name", "column_name");
        for (Inventory.Relation relation : inventory.relations()) {
            ListedTable table = relation.table();
            if (rows.mayHave("table_name", table.name())) {
                table.columns()
                        .forEach(column -> rows.add(user, user, database, table.schema(), table.name(), column.name()));
            }
        }
    }

    private void tables() {
        rows.of("table_catalog", "table_schema", "table_name", "table_type");
        visible()
                .forEach(table ->
                        rows.add(database, table.schema(), table.name(), table.isComputed() ? "VIEW" : "BASE TABLE"));
    }

    private void views() {
        rows.of("table_catalog", "table_schema", "table_name");
        visible().stream()
                .filter(ListedTable::isComputed)
                .forEach(view -> rows.add(database, view.schema(), view.name()));
    }

    private void columns() {
        rows.of(
                "table_catalog",
                "table_schema",
                "table_name",
                "column_name",
                "ordinal_position",
                "is_nullable",
                "data_type",
                "character_maximum_length",
                "numeric_precision",
                "numeric_precision_radix",
                "numeric_scale",
                "datetime_precision",
                "udt_catalog",
                "udt_schema",
                "udt_name");
        for (ListedTable table : visible()) {
            if (!rows.mayHave("table_name", table.name()) || !rows.mayHave("table_schema", table.schema())) {
                continue;
            }
            int number = 0;
            for (ListedTable.Column column : table.columns()) {
                Type type = inventory.types().named(column.typeName());
                String name = type.name();
                boolean isDecimal = name.equals("numeric");
                Integer size = column.precision() > 0 ? column.precision() : null;
                rows.add(
                        database,
                        table.schema(),
                        table.name(),
                        column.name(),
                        ++number,
                        column.nullable() ? "YES" : "NO",
                        type.element() != null
                                ? "ARRAY"
                                : type.isBuiltIn() ? type.sqlName().replace("()", "") : "USER-DEFINED",
                        isDecimal ? null : size,
                        isDecimal ? size : BITS.get(name),
                        isDecimal ? "10" : BITS.containsKey(name) ? "2" : null,
                        (isDecimal && size != null) || INTEGERS.contains(name) ? column.scale() : null,
                        name.equals("date") ? "0" : WITH_MICROSECONDS.contains(name) ? "6" : null,
                        database,
                        inventory.schemaOf(type),
                        name);
            }
        }
    }

    private void constraints() {
        keyColumnsAnd("constraint_type");
        inventory
                .keys()
                .forEach(key -> add(key, key.owner().table(), key.target() == null ? "PRIMARY KEY" : "FOREIGN KEY"));
    }

    private void keyColumns() {
        keyColumnsAnd("column_name", "ordinal_position", "position_in_unique_constraint");
        for (Inventory.Key key : inventory.keys()) {
            for (int number = 1; number <= key.columns().size(); number++) {
                add(
                        key,
                        key.owner().table(),
                        key.columns().get(number - 1),
                        number,
                        key.target() == null ? null : number);
            }
        }
    }

    private void usedColumns() {
        keyColumnsAnd("column_name");
        for (Inventory.Key key : inventory.keys()) {
            Inventory.Key used = requireNonNullElse(key.target(), key);
            used.columns().forEach(column -> add(key, used.owner().table(), column));
        }
    }

    private void references() {
        rows.of(
                "constraint_catalog",
                "constraint_schema",
                "constraint_name",
                "unique_constraint_catalog",
                "unique_constraint_schema",
                "unique_constraint_name",
                "update_rule",
                "delete_rule");
        for (Inventory.Key key : inventory.foreignKeys()) {
            Inventory.Key target = requireNonNull(key.target());
            rows.add(
                    database,
                    key.owner().table().schema(),
                    key.name(),
                    database,
                    target.owner().table().schema(),
                    target.name(),
                    "NO ACTION",
                    "NO ACTION");
        }
    }

    private List<ListedTable> visible() {
        return Streams.stream(relations).map(Inventory.Relation::table).toList();
    }

    private void keyColumnsAnd(String... more) {
        rows.of(ObjectArrays.concat(
                new String[] {
                    "constraint_catalog",
                    "constraint_schema",
                    "constraint_name",
                    "table_catalog",
                    "table_schema",
                    "table_name"
                },
                more,
                String.class));
    }

    private void add(Inventory.Key key, ListedTable table, @Nullable Object... more) {
        rows.add(ObjectArrays.concat(
                new Object[] {database, key.owner().table().schema(), key.name(), database, table.schema(), table.name()
                },
                more,
                Object.class));
    }
}
