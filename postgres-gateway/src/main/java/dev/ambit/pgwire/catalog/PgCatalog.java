package dev.ambit.pgwire.catalog;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import dev.ambit.postgres.allow.Extension;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.system.CatalogTable;
import dev.ambit.postgres.system.Inventory;
import dev.ambit.postgres.system.RowSink;
import dev.ambit.postgres.system.Type;
import dev.ambit.source.catalog.ListedTable;
import dev.ambit.source.catalog.StoredTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of {@code pg_catalog}. A table that is not named here has only those of {@link BuiltInRows}. */
record PgCatalog(ClientCatalog catalog, Inventory inventory, RowSink rows) {
    private static final int HEAP = 2;
    private static final int BTREE = 403;

    /** Below those of types and relations, and above PostgreSQL's own. */
    private static final int FIRST_EXTENSION_OID = 16_000;

    /** Above those of types and relations. */
    private static final int FIRST_LABEL_OID = 1_000_000_000;

    void addRows(CatalogTable table) {
        Client client = catalog.client();
        List<String> columns =
                table.columns().stream().map(CatalogTable.Column::name).toList();
        List<List<@Nullable String>> builtIn = client.builtIn().of(table);
        rows.of(columns.toArray(String[]::new));
        builtIn.forEach(row -> rows.add(row.toArray()));
        switch (table.name()) {
            case "pg_attribute" -> attributes();
            case "pg_available_extensions" -> {
                rows.of("name", "default_version", "installed_version");
                catalog.extensions().forEach(each -> rows.add(each.name(), each.version(), each.version()));
            }
            case "pg_class" -> classes();
            case "pg_constraint" -> constraints();
            case "pg_database" ->
                rows.of("datname", "datcollate", "datctype")
                        .add(
                                client.database(),
                                client.settings().get("lc_collate"),
                                client.settings().get("lc_ctype"));
            case "pg_depend" -> {
                rows.of("objid", "refobjid");
                inventory.primaryKeys().forEach(key -> rows.add(key.indexOid(), key.oid()));
            }
            case "pg_description" -> descriptions();
            case "pg_enum" -> enumLabels();
            case "pg_extension" -> extensions();
            case "pg_index" -> indexes();
            case "pg_indexes" -> indexDefinitions();
            case "pg_namespace" -> {
                rows.of("nspname", "oid");
                inventory.namespaces().forEach(rows::add);
            }
            case "pg_rewrite" -> rules();
            case "pg_roles" -> rows.of("rolname").add(client.user());
            case "pg_settings" -> {
                rows.of("name", "setting", "reset_val");
                client.settings().forEach((name, value) -> rows.add(name, value, value));
            }
            case "pg_tables" -> listed("tablename", "tableowner", false);
            case "pg_type" -> new OwnTypeRows(inventory, columns, builtIn).addTo(rows);
            case "pg_user" -> rows.of("usename").add(client.user());
            case "pg_views" -> listed("viewname", "viewowner", true);
            default -> {}
        }
    }

    /** Each shows in the model's schema, as the types of columns do. */
    private void extensions() {
        rows.of("oid", "extname", "extversion", "extnamespace");
        int oid = FIRST_EXTENSION_OID;
        for (Extension extension : catalog.extensions()) {
            rows.add(oid++, extension.name(), extension.version(), inventory.namespace(inventory.schema()));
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
                "relhasrules",
                "relacl");
        String user = Quoting.identifierIfNeeded(catalog.client().user());
        String onlyReads = Quoting.array(List.of(user + "=r/" + user));
        for (Inventory.Relation relation : catalog.standard().relations()) {
            ListedTable table = relation.table();
            // In PostgreSQL a foreign key has triggers, and psql looks for keys only where there are some.
            rows.add(
                    relation.oid(),
                    table.name(),
                    relation.namespace(),
                    table.isComputed() ? 'v' : table.kind() == StoredTable.Kind.PARTITIONED ? 'p' : 'r',
                    table.isComputed() ? 0 : HEAP,
                    table.columns().size(),
                    !table.primaryKey().isEmpty(),
                    !table.isComputed(),
                    table.isComputed(),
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
                        false,
                        null));
    }

    /** Tools know a view by its rule. */
    private void rules() {
        rows.of("oid", "ev_class");
        inventory.relations().stream()
                .filter(each -> each.table().isComputed())
                .forEach(view -> rows.add(view.oid() + 1, view.oid()));
    }

    private void attributes() {
        rows.of("attrelid", "attname", "attnum", "atttypid", "attlen", "atttypmod", "attnotnull");
        catalog.standard()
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
        rows.of("indexrelid", "indrelid", "indnatts", "indnkeyatts", "indkey", "indoption", "indclass", "indcollation");
        for (Inventory.Key key : inventory.primaryKeys()) {
            int size = key.columns().size();
            String zeros = "0 ".repeat(size).strip();
            rows.add(key.indexOid(), key.owner().oid(), size, size, numbers(key, " "), zeros, zeros, zeros);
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
        rows.of("oid", "enumtypid", "enumsortorder", "enumlabel");
        int oid = FIRST_LABEL_OID;
        for (Type type : inventory.types().all()) {
            for (int i = 0; i < type.labels().size(); i++) {
                rows.add(oid++, type.oid(), i + 1, type.labels().get(i));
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
        rows.of("schemaname", nameColumn, ownerColumn, "hasindexes");
        for (Inventory.Relation relation : catalog.standard().relations()) {
            ListedTable table = relation.table();
            if (table.isComputed() == views) {
                rows.add(
                        table.schema(),
                        table.name(),
                        catalog.client().user(),
                        !table.primaryKey().isEmpty());
            }
        }
    }

    private static String numbers(Inventory.Key key, String separator) {
        return Joiner.on(separator).join(key.owner().numbers(key.columns()));
    }
}
