package dev.ambit.mysql.inspect;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Indexes;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.mysql.grammar.MysqlQuoting;
import dev.ambit.mysql.value.MysqlTypes;
import dev.ambit.mysql.value.MysqlValues;
import dev.ambit.source.catalog.CatalogRow;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.catalog.StoredType;
import dev.ambit.source.value.DataType;
import dev.ambit.source.value.ValueType;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads one database's tables from {@code information_schema}. MySQL gives neither a table nor a column a lasting id, so a column is known
 * by its place: one that moves counts as replaced.
 */
final class MysqlTableReader {
    /** Each begins with the table's name, and ends where a further condition can follow. */
    static final String TABLES =
            "SELECT table_name, table_type, engine, table_comment, create_options FROM information_schema.tables WHERE table_schema = ?";

    static final String COLUMNS =
            "SELECT table_name, column_name, ordinal_position, data_type, column_type, COALESCE(numeric_precision, character_maximum_length), numeric_scale,"
                    + " is_nullable, column_comment, generation_expression, extra, collation_name FROM information_schema.columns WHERE table_schema = ?";
    static final String INDEXES =
            "SELECT table_name, index_name, seq_in_index, column_name, non_unique, sub_part, index_type FROM information_schema.statistics WHERE table_schema = ?";
    static final String VIEWS =
            "SELECT table_name, view_definition FROM information_schema.views WHERE table_schema = ?";
    private static final String FOREIGN_KEYS =
            "SELECT table_name, constraint_name, ordinal_position, column_name, referenced_table_schema, referenced_table_name, referenced_column_name"
                    + " FROM information_schema.key_column_usage WHERE table_schema = ? AND referenced_table_name IS NOT NULL";

    /** Engines that read another server's rows. */
    private static final Set<String> FOREIGN_ENGINES = Set.of("FEDERATED", "CONNECT", "SPIDER");

    private static final Pattern STRING_OR_NAME = Pattern.compile("(?s)'(?:[^'\\\\]++|\\\\.)*+'|`((?:[^`]++|``)++)`");
    private static final String PRIMARY = "PRIMARY";

    private final String schema;
    private final AccountGrants grants;
    private final List<CatalogRow> tables;
    private final ListMultimap<String, CatalogRow> columns;
    private final ListMultimap<String, CatalogRow> indexes;
    private final ListMultimap<String, CatalogRow> foreignKeys;
    private final ListMultimap<String, CatalogRow> views;

    MysqlTableReader(Connection connection, String schema, AccountGrants grants) {
        this.schema = schema;
        this.grants = grants;
        this.tables = CatalogRow.query(connection, TABLES, List.of(schema));
        this.columns = byTable(connection, COLUMNS);
        this.indexes = byTable(connection, INDEXES);
        this.views = Multimaps.index(CatalogRow.query(connection, VIEWS, List.of(schema)), row -> row.text(0));
        this.foreignKeys = byTable(connection, FOREIGN_KEYS);
    }

    Map<String, StoredTable> read() {
        Map<String, StoredTable> all = new TreeMap<>();
        tables.stream().filter(row -> !row.text(1).equals("SEQUENCE")).forEach(row -> all.put(row.text(0), table(row)));
        return all;
    }

    private ListMultimap<String, CatalogRow> byTable(Connection connection, String sql) {
        return Multimaps.index(
                CatalogRow.query(connection, sql, List.of(schema)).stream()
                        .sorted(Comparator.comparingInt(row -> row.number(2)))
                        .toList(),
                row -> row.text(0));
    }

    private StoredTable table(CatalogRow row) {
        String name = row.text(0);
        StoredTable.Kind kind = row.text(1).contains("VIEW")
                ? StoredTable.Kind.VIEW
                : FOREIGN_ENGINES.contains(row.text(2)) ? StoredTable.Kind.FOREIGN : StoredTable.Kind.STORED;
        // An invisible column is left out of *, so here it does not exist.
        List<StoredTable.Column> own = columns.get(name).stream()
                .filter(column -> !column.text(10).contains("INVISIBLE"))
                .map(MysqlTableReader::column)
                .toList();
        List<String> names = Lists.transform(own, StoredTable.Column::name);
        Map<String, List<CatalogRow>> all =
                new TreeMap<>(Multimaps.asMap(Multimaps.index(indexes.get(name), part -> part.text(1))));
        Map<String, List<CatalogRow>> known =
                Maps.filterValues(all, parts -> parts.stream().allMatch(part -> names.contains(part.text(3))));
        Map<String, List<String>> columnsOf = new TreeMap<>(Maps.transformValues(
                known, parts -> parts.stream().map(part -> part.text(3)).toList()));
        List<List<String>> keys = known.entrySet().stream()
                .filter(index -> index.getValue().get(0).number(4) == 0)
                .map(index -> requireNonNull(columnsOf.get(index.getKey())))
                .toList();
        SourceTable table = new SourceTable(
                schema,
                name,
                Algebra.rowType(
                        names, Lists.transform(own, column -> column.type().sourceType())),
                columnsOf.getOrDefault(PRIMARY, List.of()),
                keys,
                columnsOf.values().stream().map(index -> index.get(0)).collect(Collectors.toSet()));
        boolean areAll = known.size() == all.size() && grants.readsWhole(List.of(schema, name));
        return new StoredTable(
                table.with(
                        kind == StoredTable.Kind.VIEW
                                ? new Indexes(isOfOneTable(name) ? columnsOf : null, true, names, tablesBehind(name))
                                : new Indexes(columnsOf, areAll, orderedBy(row, table, areAll), other -> false)),
                0,
                kind,
                kind == StoredTable.Kind.VIEW ? null : Strings.emptyToNull(row.text(3)),
                own,
                foreignKeys(name));
    }

    /**
     * InnoDB keeps rows in the order of the primary key, or else of a unique one, and every index ends with that key. Partitions are read one after the
     * other; what sets them apart is part of every unique key, if there is one.
     */
    private static @Nullable List<String> orderedBy(CatalogRow row, SourceTable table, boolean knowsAllIndexes) {
        if (!table.primaryKey().isEmpty()) {
            return table.primaryKey();
        } else if (!knowsAllIndexes) {
            return null;
        }
        return table.keys().isEmpty() && row.text(4).contains("partitioned")
                ? table.getRowType().getFieldNames()
                : table.keys().stream().flatMap(List::stream).toList();
    }

    /** The tables that a view names, directly or through other views. If its text cannot be read, that may be any. */
    private Predicate<List<String>> tablesBehind(String view) {
        List<String> queries = new ArrayList<>(List.of(queryOf(view)));
        Set<String> left = new HashSet<>(views.keySet());
        for (int i = 0; i < queries.size(); i++) {
            String sql = queries.get(i);
            List<String> named = left.stream()
                    .filter(other -> names(sql, List.of(schema, other)))
                    .toList();
            named.forEach(left::remove);
            named.forEach(other -> queries.add(queryOf(other)));
        }
        return table -> queries.stream().anyMatch(sql -> sql.isEmpty() || names(sql, table));
    }

    private static boolean names(String sql, List<String> table) {
        return sql.contains(MysqlQuoting.identifier(table.get(0)) + "." + MysqlQuoting.identifier(table.get(1)));
    }

    /** Empty if the account may not read it. */
    private String queryOf(String view) {
        return views.get(view).stream().map(row -> row.text(1)).findFirst().orElse("");
    }

    /** Whether a view reads one stored table and calls no stored function, so that the planner tries all its conditions together. The server has spelled its text. */
    private boolean isOfOneTable(String view) {
        String sql = queryOf(view);
        return sql.lastIndexOf("select ") == 0
                && !sql.contains("join ")
                && !sql.contains("`(")
                && tables.stream()
                        .anyMatch(row -> row.text(1).equals("BASE TABLE")
                                && sql.contains(" from " + MysqlQuoting.identifier(schema) + "."
                                        + MysqlQuoting.identifier(row.text(0))));
    }

    private static StoredTable.Column column(CatalogRow row) {
        DataType type = MysqlValues.INSTANCE.type((row.text(4).equals(MysqlTypes.ONE_BIT) ? row.text(4) : row.text(3))
                + (row.text(4).matches("\\w+(\\([0-9,]+\\))? unsigned.*") ? " unsigned" : ""));
        SourceType known = MysqlTypes.sourceType(type, row.number(5), row.number(6), row.text(11));
        boolean isSized = type.valueType() == ValueType.NUMERIC || type.name().endsWith("char");
        return new StoredTable.Column(
                row.text(1),
                row.number(2),
                new StoredType("", type, known, List.of(), false),
                isSized ? row.number(5) : 0,
                isSized ? row.number(6) : 0,
                row.text(7).equals("YES"),
                Strings.emptyToNull(row.text(8)),
                inputsOf(row.text(9)),
                row.text(10).contains("VIRTUAL"));
    }

    /** The server puts backticks around each column of an expression. MySQL's catalog escapes the expression's strings once more. */
    private static Set<String> inputsOf(String expression) {
        String text = expression.matches("(?s)[^']*\\\\'.*") ? expression.replaceAll("(?s)\\\\(.)", "$1") : expression;
        return STRING_OR_NAME
                .matcher(text)
                .results()
                .filter(part -> part.group(1) != null)
                .map(name -> name.group(1).replace("``", "`"))
                .collect(Collectors.toSet());
    }

    private List<StoredTable.ForeignKey> foreignKeys(String table) {
        return Multimaps.asMap(Multimaps.index(foreignKeys.get(table), part -> part.text(1))).values().stream()
                .map(parts -> new StoredTable.ForeignKey(
                        parts.stream().map(part -> part.text(3)).toList(),
                        parts.get(0).text(4),
                        parts.get(0).text(5),
                        parts.stream().map(part -> part.text(6)).toList()))
                .toList();
    }
}
