package dev.ambit.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.core.VisibleTable;
import dev.ambit.source.value.ValueType;
import java.sql.DatabaseMetaData;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** The rows of {@link DatabaseMetaData}'s results, in JDBC's layout and order, from what one caller may see. */
final class CatalogRows {
    private static final String TABLE = "TABLE";
    private static final String VIEW = "VIEW";

    private final List<VisibleTable> tables;

    CatalogRows(List<VisibleTable> tables) {
        this.tables = tables.stream()
                .sorted(Comparator.comparing(VisibleTable::schema).thenComparing(VisibleTable::name))
                .toList();
    }

    List<Object> schemas(String defaultSchema, Meta.Pat pattern) {
        return Stream.concat(Stream.of(defaultSchema), tables.stream().map(VisibleTable::schema))
                .distinct()
                .sorted()
                .filter(like(pattern))
                .map(schema -> row(schema, null))
                .toList();
    }

    static List<Object> tableTypes() {
        return List.of(row(TABLE), row(VIEW));
    }

    List<Object> tables(Meta.Pat schema, Meta.Pat name, @Nullable List<String> types) {
        return matching(schema, name).stream()
                .filter(table -> types == null || types.contains(typeOf(table)))
                .sorted(Comparator.comparing(CatalogRows::typeOf))
                .map(table -> row(
                        null,
                        table.schema(),
                        table.name(),
                        typeOf(table),
                        table.comment(),
                        null,
                        null,
                        null,
                        null,
                        null))
                .toList();
    }

    List<Object> columns(Meta.Pat schema, Meta.Pat name, Meta.Pat column) {
        Predicate<String> wanted = like(column);
        List<Object> rows = new ArrayList<>();
        for (VisibleTable table : matching(schema, name)) {
            for (int i = 0; i < table.columns().size(); i++) {
                if (wanted.test(table.columns().get(i).name())) {
                    rows.add(column(table, table.columns().get(i), i + 1));
                }
            }
        }
        return rows;
    }

    List<Object> primaryKeys(@Nullable String schema, @Nullable String name) {
        return tables.stream()
                .filter(named(schema, name))
                .flatMap(table -> table.primaryKey().stream()
                        .sorted()
                        .map(column -> row(
                                null,
                                table.schema(),
                                table.name(),
                                column,
                                (short) (table.primaryKey().indexOf(column) + 1),
                                null)))
                .toList();
    }

    /** These are names and no patterns. Null matches all. */
    static Predicate<VisibleTable> named(@Nullable String schema, @Nullable String name) {
        return table ->
                (schema == null || schema.equals(table.schema())) && (name == null || name.equals(table.name()));
    }

    private static String typeOf(VisibleTable table) {
        return table.isView() ? VIEW : TABLE;
    }

    private static Object column(VisibleTable table, VisibleTable.Column column, int position) {
        ValueType type = column.type().valueType();
        return row(
                null,
                table.schema(),
                table.name(),
                column.name(),
                type.jdbcType(),
                column.typeName(),
                column.precision() == 0 ? null : column.precision(),
                null, // BUFFER_LENGTH
                type.isNumber() ? column.scale() : null,
                type.isNumber() ? 10 : null,
                column.nullable() ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls,
                column.comment(),
                null, // COLUMN_DEF
                null, // SQL_DATA_TYPE
                null, // SQL_DATETIME_SUB
                null, // CHAR_OCTET_LENGTH
                position,
                column.nullable() ? "YES" : "NO",
                null, // SCOPE_CATALOG
                null, // SCOPE_SCHEMA
                null, // SCOPE_TABLE
                null, // SOURCE_DATA_TYPE
                "", // IS_AUTOINCREMENT
                ""); // IS_GENERATEDCOLUMN
    }

    private List<VisibleTable> matching(Meta.Pat schema, Meta.Pat name) {
        Predicate<String> inSchema = like(schema);
        Predicate<String> named = like(name);
        return tables.stream()
                .filter(table -> inSchema.test(table.schema()) && named.test(table.name()))
                .toList();
    }

    /** JDBC's patterns: {@code %} and {@code _}, with a backslash as the escape. Null matches all. */
    private static Predicate<String> like(Meta.Pat pattern) {
        if (pattern.s == null) {
            return name -> true;
        }
        String regex = Pattern.compile("\\\\(.)|%+|.", Pattern.DOTALL)
                .matcher(pattern.s)
                .replaceAll(part -> {
                    if (part.group().startsWith("%")) {
                        return ".*";
                    }
                    return part.group().equals("_")
                            ? "."
                            : Matcher.quoteReplacement(Pattern.quote(requireNonNullElse(part.group(1), part.group())));
                });
        return Pattern.compile(regex, Pattern.DOTALL).asMatchPredicate();
    }

    static Object row(@Nullable Object... values) {
        return values;
    }
}
