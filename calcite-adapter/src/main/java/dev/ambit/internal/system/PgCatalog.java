package dev.ambit.internal.system;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import dev.ambit.internal.plan.VisibleTable;
import dev.ambit.postgres.Quoting;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The rows of {@code pg_catalog}. A table that is not named here has none. */
record PgCatalog(Inventory inventory, Client client) {
    static final int ARRAY_IN = 750;

    private static final int HEAP = 2;
    private static final int BTREE = 403;

    Rows rows(String table) {
        return switch (table) {
            case "pg_am" ->
                new Rows("oid", "amname", "amtype").add(HEAP, "heap", 't').add(BTREE, "btree", 'i');
            case "pg_attribute" -> attributes();
            case "pg_class" -> classes();
            case "pg_constraint" -> constraints();
            case "pg_database" -> new Rows("datname").add(client.database());
            case "pg_description" -> descriptions();
            case "pg_enum" -> enumLabels();
            case "pg_index" -> indexes();
            case "pg_indexes" -> indexDefinitions();
            case "pg_namespace" -> pairs("nspname", "oid", inventory.namespaces);
            case "pg_roles" -> new Rows("rolname").add(client.user());
            case "pg_settings" -> pairs("name", "setting", client.settings());
            case "pg_tables" -> listed(new Rows("schemaname", "tablename", "tableowner"), false);
            case "pg_type" -> types();
            case "pg_user" -> new Rows("usename").add(client.user());
            case "pg_views" -> listed(new Rows("schemaname", "viewname", "viewowner"), true);
            default -> new Rows();
        };
    }

    private Rows classes() {
        Rows rows = new Rows(
                "oid",
                "relname",
                "relnamespace",
                "relkind",
                "relam",
                "relnatts",
                "relhasindex",
                "relhastriggers",
                "relacl");
        String onlyReads = Quoting.array(
                List.of(Quoting.identifierIfNeeded(client.user()) + "=r/" + Quoting.identifierIfNeeded(client.user())));
        for (Inventory.Relation relation : inventory.relations) {
            VisibleTable table = relation.table();
            // In PostgreSQL a foreign key has triggers, and psql looks for keys only where there are some.
            rows.add(
                    relation.oid(),
                    table.name(),
                    relation.namespace(),
                    table.isView() ? 'v' : 'r',
                    table.isView() ? 0 : HEAP,
                    table.columns().size(),
                    !table.primaryKey().isEmpty(),
                    !table.isView(),
                    onlyReads);
        }
        inventory.primaryKeys.forEach(key -> rows.add(
                key.indexOid(),
                key.name(),
                key.owner().namespace(),
                'i',
                BTREE,
                key.columns().size(),
                false,
                false,
                null));
        return rows;
    }

    private Rows attributes() {
        Rows rows = new Rows("attrelid", "attname", "attnum", "atttypid", "attlen", "atttypmod", "attnotnull");
        inventory.relations.forEach(
                relation -> addAttributes(rows, relation.oid(), relation.table().columns()));
        inventory.primaryKeys.forEach(key -> addAttributes(
                rows,
                key.indexOid(),
                Lists.transform(
                        key.columns(), name -> key.owner().table().column(name).orElseThrow())));
        return rows;
    }

    private void addAttributes(Rows rows, int relation, List<VisibleTable.Column> columns) {
        int number = 0;
        for (VisibleTable.Column column : columns) {
            Type type = inventory.types.named(column.typeName());
            rows.add(
                    relation,
                    column.name(),
                    ++number,
                    type.oid(),
                    type.length(),
                    type.modifier(column.precision(), column.scale()),
                    !column.nullable());
        }
    }

    private Rows types() {
        Rows rows = new Rows(
                "oid",
                "typname",
                "typnamespace",
                "typlen",
                "typtype",
                "typcategory",
                "typdelim",
                "typelem",
                "typarray",
                "typinput");
        for (Type type : inventory.types.all()) {
            Type element = type.element();
            char kind = switch (type.category()) {
                case 'E' -> 'e';
                case 'P', 'X' -> 'p';
                case 'R' -> type.name().endsWith("multirange") ? 'm' : 'r';
                default -> 'b';
            };
            rows.add(
                    type.oid(),
                    type.name(),
                    inventory.namespace(inventory.schemaOf(type)),
                    type.length(),
                    kind,
                    type.category(),
                    type.name().matches("_?box") ? ';' : ',',
                    element == null ? 0 : element.oid(),
                    type.arrayOid(),
                    element == null ? 0 : ARRAY_IN);
        }
        return rows;
    }

    private Rows constraints() {
        Rows rows = new Rows(
                "oid", "conname", "connamespace", "contype", "conrelid", "conindid", "conkey", "confrelid", "confkey");
        for (Inventory.Key key : inventory.keys()) {
            Inventory.Key target = key.target();
            rows.add(
                    key.oid(),
                    key.name(),
                    key.owner().namespace(),
                    target == null ? 'p' : 'f',
                    key.owner().oid(),
                    key.indexOid(),
                    "{" + numbers(key, ",") + "}",
                    target == null ? 0 : target.owner().oid(),
                    target == null ? null : "{" + numbers(target, ",") + "}");
        }
        return rows;
    }

    private Rows indexes() {
        Rows rows = new Rows("indexrelid", "indrelid", "indnatts", "indnkeyatts", "indkey", "indoption", "indclass");
        for (Inventory.Key key : inventory.primaryKeys) {
            int size = key.columns().size();
            rows.add(
                    key.indexOid(),
                    key.owner().oid(),
                    size,
                    size,
                    numbers(key, " "),
                    "0 ".repeat(size).strip(),
                    Collections.nCopies(size, "0").stream().collect(joining(",", "{", "}")));
        }
        return rows;
    }

    private Rows indexDefinitions() {
        Rows rows = new Rows("schemaname", "tablename", "indexname", "indexdef");
        inventory.primaryKeys.forEach(key ->
                rows.add(key.owner().table().schema(), key.owner().table().name(), key.name(), key.indexDefinition()));
        return rows;
    }

    private Rows enumLabels() {
        Rows rows = new Rows("enumtypid", "enumsortorder", "enumlabel");
        for (Type type : inventory.types.all()) {
            for (int i = 0; i < type.labels().size(); i++) {
                rows.add(type.oid(), i + 1, type.labels().get(i));
            }
        }
        return rows;
    }

    private Rows descriptions() {
        Rows rows = new Rows("objoid", "objsubid", "description");
        forEachDescription(inventory, (place, text) -> rows.add(place.get(0), place.get(1), text));
        return rows;
    }

    /** Each with its relation's oid and its column's number, which is 0 for the relation itself. */
    static void forEachDescription(Inventory inventory, BiConsumer<List<Integer>, String> action) {
        for (Inventory.Relation relation : inventory.relations) {
            List<VisibleTable.Column> columns = relation.table().columns();
            for (int number = 0; number <= columns.size(); number++) {
                String text = number == 0
                        ? relation.table().comment()
                        : columns.get(number - 1).comment();
                if (text != null) {
                    action.accept(List.of(relation.oid(), number), text);
                }
            }
        }
    }

    private Rows listed(Rows rows, boolean views) {
        inventory.relations.stream()
                .map(Inventory.Relation::table)
                .filter(table -> table.isView() == views)
                .forEach(table -> rows.add(table.schema(), table.name(), client.user()));
        return rows;
    }

    private static Rows pairs(String keyColumn, String valueColumn, Map<String, ?> values) {
        Rows rows = new Rows(keyColumn, valueColumn);
        values.forEach(rows::add);
        return rows;
    }

    private static String numbers(Inventory.Key key, String separator) {
        return Joiner.on(separator).join(key.owner().numbers(key.columns()));
    }
}
