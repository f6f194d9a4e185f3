package dev.ambit.pgwire.catalog;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.system.Inventory;
import dev.ambit.postgres.system.RowSink;
import dev.ambit.postgres.system.Type;
import dev.ambit.source.catalog.ListedTable;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The rows of {@code pg_catalog}. A table that is not named here has none. */
record PgCatalog(Inventory inventory, Client client, RowSink rows) {
    static final int ARRAY_IN = 750;

    private static final int HEAP = 2;
    private static final int BTREE = 403;

    void addRows(String table) {
        switch (table) {
            case "pg_am" ->
                rows.of("oid", "amname", "amtype").add(HEAP, "heap", 't').add(BTREE, "btree", 'i');
            case "pg_attribute" -> attributes();
            case "pg_class" -> classes();
            case "pg_constraint" -> constraints();
            case "pg_database" -> rows.of("datname").add(client.database());
            case "pg_description" -> descriptions();
            case "pg_enum" -> enumLabels();
            case "pg_index" -> indexes();
            case "pg_indexes" -> indexDefinitions();
            case "pg_namespace" -> pairs("nspname", "oid", inventory.namespaces());
            case "pg_roles" -> rows.of("rolname").add(client.user());
            case "pg_settings" -> pairs("name", "setting", client.settings());
            case "pg_tables" -> listed("tablename", "tableowner", false);
            case "pg_type" -> types();
            case "pg_user" -> rows.of("usename").add(client.user());
            case "pg_views" -> listed("viewname", "viewowner", true);
            default -> {}
        }
    }

    private void classes() {
        rows.of(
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
        for (Inventory.Relation relation : inventory.relations()) {
            ListedTable table = relation.table();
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
        inventory
                .primaryKeys()
                .forEach(key -> rows.add(
                        key.indexOid(),
                        key.name(),
                        key.owner().namespace(),
                        'i',
                        BTREE,
                        key.columns().size(),
                        false,
                        false,
                        null));
    }

    private void attributes() {
        rows.of("attrelid", "attname", "attnum", "atttypid", "attlen", "atttypmod", "attnotnull");
        inventory
                .relations()
                .forEach(relation ->
                        addAttributes(relation.oid(), relation.table().columns()));
        inventory
                .primaryKeys()
                .forEach(key -> addAttributes(
                        key.indexOid(),
                        Lists.transform(
                                key.columns(),
                                name -> key.owner().table().column(name).orElseThrow())));
    }

    private void addAttributes(int relation, List<? extends ListedTable.Column> columns) {
        if (!rows.mayHave("attrelid", relation)) {
            return;
        }
        int number = 0;
        for (ListedTable.Column column : columns) {
            Type type = inventory.types().named(column.typeName());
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

    private void types() {
        rows.of(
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
        for (Type type : inventory.types().all()) {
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
    }

    private void constraints() {
        rows.of("oid", "conname", "connamespace", "contype", "conrelid", "conindid", "conkey", "confrelid", "confkey");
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
    }

    private void indexes() {
        rows.of("indexrelid", "indrelid", "indnatts", "indnkeyatts", "indkey", "indoption", "indclass");
        for (Inventory.Key key : inventory.primaryKeys()) {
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
    }

    private void indexDefinitions() {
        rows.of("schemaname", "tablename", "indexname", "indexdef");
        inventory
                .primaryKeys()
                .forEach(key -> rows.add(
                        key.owner().table().schema(), key.owner().table().name(), key.name(), key.indexDefinition()));
    }

    private void enumLabels() {
        rows.of("enumtypid", "enumsortorder", "enumlabel");
        for (Type type : inventory.types().all()) {
            for (int i = 0; i < type.labels().size(); i++) {
                rows.add(type.oid(), i + 1, type.labels().get(i));
            }
        }
    }

    private void descriptions() {
        rows.of("objoid", "objsubid", "description");
        for (Inventory.Relation relation : inventory.relations()) {
            if (rows.mayHave("objoid", relation.oid())) {
                relation.descriptions().forEach((number, text) -> rows.add(relation.oid(), number, text));
            }
        }
    }

    private void listed(String nameColumn, String ownerColumn, boolean views) {
        rows.of("schemaname", nameColumn, ownerColumn);
        inventory.relations().stream()
                .map(Inventory.Relation::table)
                .filter(table -> table.isView() == views)
                .forEach(table -> rows.add(table.schema(), table.name(), client.user()));
    }

    private void pairs(String keyColumn, String valueColumn, Map<String, ?> values) {
        rows.of(keyColumn, valueColumn);
        values.forEach(rows::add);
    }

    private static String numbers(Inventory.Key key, String separator) {
        return Joiner.on(separator).join(key.owner().numbers(key.columns()));
    }
}
