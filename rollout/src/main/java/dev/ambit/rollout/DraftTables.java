package dev.ambit.rollout;

import static java.util.Objects.requireNonNull;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.value.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables that {@code init} has found, by their names in the model, and how they refer to each other. */
final class DraftTables {
    /** The {@code column} of one table holds the {@code key} of {@code table}. */
    record Link(String column, String table, String key) {
        @Override
        public String toString() {
            return column + " to " + table;
        }
    }

    private final Map<String, StoredTable> tables = new LinkedHashMap<>();
    private final String defaultSchema;
    private final Map<List<String>, List<StoredTable.ForeignKey>> keysOfParts;

    DraftTables(Inspector source, List<String> schemas) {
        defaultSchema = schemas.get(0);
        keysOfParts = source.foreignKeysOfParts();
        for (String schema : schemas) {
            if (source.tables(schema).isEmpty()) {
                throw new AmbitException(SqlState.BAD_ARGUMENT, "the schema \"" + schema + "\" has no tables")
                        .withHint("Name another with --schema.");
            }
            source.tables(schema).forEach((name, table) -> tables.put(nameOf(schema, name), table));
        }
    }

    static String snakeCase(String name) {
        return name.replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    }

    Set<String> names() {
        return tables.keySet();
    }

    StoredTable get(String name) {
        return requireNonNull(tables.get(name));
    }

    /** Whether there is such a table, with all these columns. */
    boolean has(String name, String... columns) {
        return tables.containsKey(name) && get(name).columnNames().containsAll(List.of(columns));
    }

    /** A table's own foreign keys, and those that stand only on its partitions. */
    List<StoredTable.ForeignKey> foreignKeys(String name) {
        StoredTable table = get(name);
        return Stream.concat(
                        table.foreignKeys().stream(),
                        keysOfParts.getOrDefault(table.table().getQualifiedName(), List.of()).stream())
                .filter(key -> table.columnNames().containsAll(key.columns()))
                .distinct()
                .toList();
    }

    /** The table that a key refers to, which may be in a schema that was not read. */
    String target(StoredTable.ForeignKey key) {
        return nameOf(key.targetSchema(), key.targetName());
    }

    /** The foreign keys of one column. One that also repeats the tenant, as {@code (tenant_id, order_id)} does, counts too. */
    List<Link> links(String name, @Nullable String tenantColumn) {
        List<Link> links = new ArrayList<>();
        for (StoredTable.ForeignKey key : foreignKeys(name)) {
            List<String> rest = key.columns().stream()
                    .filter(column -> !column.equals(tenantColumn))
                    .toList();
            if (rest.size() == 1 && has(target(key))) {
                links.add(new Link(
                        rest.get(0),
                        target(key),
                        key.targetColumns().get(key.columns().indexOf(rest.get(0)))));
            }
        }
        return links;
    }

    /**
     * What columns such as {@code order_id} seem to refer to. Many applications declare no foreign keys. A wrong parent
     * would show the wrong rows, so these are only ever suggested.
     */
    List<Link> linksByName(String name) {
        List<Link> links = new ArrayList<>();
        for (String column : get(name).columnNames()) {
            String words = snakeCase(column);
            if (words.endsWith("_id") && !get(name).table().primaryKey().equals(List.of(column))) {
                Pattern stem =
                        Pattern.compile("(.*_)?" + Pattern.quote(words.substring(0, words.length() - 3)) + "(e?s)?");
                tables.forEach((other, table) -> {
                    List<String> key = table.table().primaryKey();
                    if (!other.equals(name)
                            && key.size() == 1
                            && (key.contains(column)
                                    || stem.matcher(snakeCase(table.table().getName()))
                                            .matches())) {
                        links.add(new Link(column, other, key.get(0)));
                    }
                });
            }
        }
        return links;
    }

    private String nameOf(String schema, String table) {
        return schema.equals(defaultSchema) ? table : schema + "." + table;
    }

    /** A literal for 0 that suits a flag. Trino takes no text for a number or a boolean, and with an index MariaDB finds no bit by {@code '0'}. */
    String zeroFor(String name, String column) {
        StoredTable.Column flag = has(name, column) ? get(name).column(column).orElseThrow() : null;
        if (flag == null) {
            return "'0'";
        } else if (isBit(flag)) {
            return "b'0'";
        }
        ValueType type = flag.type().dataType().valueType();
        return type == ValueType.BOOLEAN ? "FALSE" : type.isNumber() ? "0" : "'0'";
    }

    static boolean isBit(StoredTable.Column column) {
        return column.type().dataType().sqlName().matches("bit(\\(1\\))?");
    }
}
