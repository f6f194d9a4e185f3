package dev.ambit.postgres.system;

import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.source.catalog.ListedTable;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.sql.TextTable;
import java.lang.ref.Reference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One of the tables or views that come with the source's version of PostgreSQL. */
public record CatalogTable(
        int oid, String schema, String name, StoredTable.Kind kind, List<CatalogTable.Column> columns)
        implements ListedTable {
    private static final Map<String, List<String>> CONSTANTS = TextTable.sections(CatalogTable.class, "constants.txt");

    /** The types that are sent as themselves. Of the others, some look names up in the source's catalog, and some cannot be read from text. */
    private static final Set<String> KEPT = Set.of(
            "bool",
            "bytea",
            "char",
            "float4",
            "float8",
            "inet",
            "int2",
            "int2vector",
            "int4",
            "int8",
            "interval",
            "name",
            "numeric",
            "oid",
            "oidvector",
            "pg_lsn",
            "regproc",
            "regtype",
            "timestamptz",
            "xid");

    /** One column. */
    public record Column(String name, String typeName, boolean nullable) implements ListedTable.Column {
        /** The type that a query sees, as a cast spells it. */
        String castType() {
            boolean isArray = typeName.startsWith("_");
            String own = typeName.replaceFirst("^_reg.*", "oid").replaceFirst("^_", "");
            return Quoting.identifierIfNeeded(KEPT.contains(own) ? own : "text") + (isArray ? "[]" : "");
        }

        @Override
        public boolean isGenerated() {
            return false;
        }

        @Override
        public int precision() {
            return 0;
        }

        @Override
        public int scale() {
            return 0;
        }

        @Override
        public @Nullable String comment() {
            return null;
        }
    }

    /** The table for one query. Its rows are those that {@code fill} makes. */
    public SuppliedTable supplied(Effort effort, Consumer<RowSink> fill) {
        Map<String, String> constants = new HashMap<>();
        for (String entry : CONSTANTS.getOrDefault(name, List.of())) {
            constants.put(entry.substring(0, entry.indexOf('=')), entry.substring(entry.indexOf('=') + 1));
        }
        return new SuppliedTable(
                schema + "." + name,
                columns.stream()
                        .map(each -> new SuppliedTable.Column(each.name(), each.castType(), constants.get(each.name())))
                        .toList(),
                (wanted, tests, action) -> fill.accept(new RowSink(wanted, tests, action, effort)));
    }

    @Override
    public String sqlName() {
        return schema + "." + name;
    }

    @Override
    public @Nullable String comment() {
        return null;
    }

    @Override
    public List<String> primaryKey() {
        return List.of();
    }

    @Override
    public List<Reference> references() {
        return List.of();
    }
}
