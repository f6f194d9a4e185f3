package dev.ambit.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.From;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The names that some items of a {@code FROM} clause bring into scope.
 *
 * @param columns those that need no qualifier, in the order of {@code *}
 * @param ranges the tables and aliases
 * @param dependencies which columns each table's primary key determines
 */
public record Namespace(List<NamedValue> columns, List<Range> ranges, List<Dependency> dependencies) {
    static final Namespace EMPTY = new Namespace(List.of(), List.of(), List.of());

    /** No query can spell this name. */
    private static final String TAKEN = "\0";

    /**
     * A table or an alias.
     *
     * @param schema null unless it is a table under its own name
     * @param wholeRow null unless the query may use it as a value
     * @param table null unless it is a table or a view, under any name
     * @param lookups the column that holds the result of each lookup on it
     */
    public record Range(
            @Nullable String schema,
            String name,
            List<NamedValue> columns,
            @Nullable RexNode wholeRow,
            @Nullable SourceTable table,
            Map<LookupBinder.Sought, RexNode> lookups) {
        public Range(
                @Nullable String schema,
                String name,
                List<NamedValue> columns,
                @Nullable RexNode wholeRow,
                @Nullable SourceTable table) {
            this(schema, name, columns, wholeRow, table, Map.of());
        }

        /** What its {@code *} stands for. */
        List<NamedValue> named() {
            return columns.subList(0, width()).stream()
                    .filter(column -> !column.name().equals(TAKEN))
                    .toList();
        }

        /** The model's dimensions, which come after a table's own columns. */
        List<NamedValue> computed() {
            return columns.subList(width(), columns.size());
        }

        private int width() {
            return table == null ? columns.size() : table.getRowType().getFieldCount();
        }

        /** For a table or a view, its columns under the names that it gives them itself. */
        List<NamedValue> columnsByStoredName() {
            List<String> names = requireNonNull(table).getRowType().getFieldNames();
            return IntStream.range(0, names.size())
                    .mapToObj(i -> new NamedValue(names.get(i), columns.get(i).value()))
                    .toList();
        }

        Range map(UnaryOperator<RexNode> change) {
            return new Range(
                    schema,
                    name,
                    NamedValue.map(columns, change),
                    wholeRow == null ? null : change.apply(wholeRow),
                    table,
                    Map.copyOf(Maps.transformValues(lookups, change::apply)));
        }
    }

    /**
     * Grouping by all of {@code key} lets a query read each of {@code columns}.
     *
     * @param unique false if tables that inherit may repeat the key, so that the rows of a group can differ
     */
    record Dependency(ImmutableBitSet key, ImmutableBitSet columns, boolean unique) {}

    static Namespace of(SourceTable table, From.@Nullable Alias alias, Position position) {
        List<String> names = table.getRowType().getFieldNames();
        List<NamedValue> columns = renamed(columnsOf(table.getRowType(), names), alias, position);
        Range range = alias == null
                ? new Range(table.schemaName(), table.getName(), columns, null, table)
                : new Range(null, alias.name(), columns, null, table);
        ImmutableBitSet key = ImmutableBitSet.of(Lists.transform(table.primaryKey(), names::indexOf));
        return new Namespace(
                columns,
                List.of(range),
                key.isEmpty()
                        ? List.of()
                        : List.of(
                                new Dependency(key, ImmutableBitSet.range(names.size()), table.isPrimaryKeyUnique())));
    }

    public static Namespace of(String name, List<NamedValue> columns) {
        return new Namespace(columns, List.of(new Range(null, name, columns, null, null)), List.of());
    }

    public static List<NamedValue> columnsOf(RelDataType rowType, List<String> names) {
        List<NamedValue> columns = new ArrayList<>(names.size());
        for (int i = 0; i < names.size(); i++) {
            columns.add(new NamedValue(names.get(i), RexInputRef.of(i, rowType)));
        }
        return columns;
    }

    /** An alias may rename the first few columns, or all. */
    public static List<NamedValue> renamed(List<NamedValue> columns, From.@Nullable Alias alias, Position position) {
        if (alias == null || alias.columns().isEmpty()) {
            return columns;
        }
        if (alias.columns().size() > columns.size()) {
            throw Binder.error(
                    SqlState.BAD_COLUMN_REFERENCE,
                    position,
                    "table \"%s\" has %d columns available but %d columns specified"
                            .formatted(
                                    alias.name(),
                                    columns.size(),
                                    alias.columns().size()));
        }
        List<NamedValue> renamed = new ArrayList<>(columns);
        for (int i = 0; i < alias.columns().size(); i++) {
            renamed.set(i, new NamedValue(alias.columns().get(i), columns.get(i).value()));
        }
        return renamed;
    }

    /** The same names for a row that has {@code offset} other columns in front. */
    Namespace shifted(int offset) {
        UnaryOperator<RexNode> shift = value -> Plans.renumbered(value, column -> column + offset);
        return new Namespace(
                NamedValue.map(columns, shift),
                ranges.stream().map(range -> range.map(shift)).toList(),
                dependencies.stream()
                        .map(each -> new Dependency(
                                each.key().shift(offset), each.columns().shift(offset), each.unique()))
                        .toList());
    }

    /** The names of both, whose values must already be in terms of one row. */
    Namespace plus(Namespace other, Position position) {
        for (Range added : other.ranges) {
            if (ranges.stream().anyMatch(range -> range.name().equals(added.name()))) {
                throw Binder.error(
                                SqlState.DUPLICATE_ALIAS,
                                position,
                                "table name \"" + added.name() + "\" specified more than once")
                        .withHint("Give each use an alias of its own.");
            }
        }
        return new Namespace(
                concat(columns, other.columns), concat(ranges, other.ranges), concat(dependencies, other.dependencies));
    }

    /** The names of one table, whose scan has these further columns. */
    Namespace withLookups(Map<LookupBinder.Sought, RexNode> results) {
        Range only = ranges.get(0);
        ImmutableBitSet all = ImmutableBitSet.range(columns.size() + results.size());
        return new Namespace(
                columns,
                List.of(new Range(only.schema(), only.name(), columns, null, only.table(), results)),
                dependencies.stream()
                        .map(each -> new Dependency(each.key(), all, each.unique()))
                        .toList());
    }

    /**
     * These names above an outer join that may find no row for them, and then leaves each of their columns NULL. A lookup must be
     * false there. Of {@code found AND found IS TRUE}, the first part can still use an index.
     */
    Namespace padded() {
        UnaryOperator<RexNode> neverNull = found -> found instanceof RexInputRef
                ? Algebra.and(
                        List.of(found, Algebra.call(SourceType.BOOLEAN, SqlStdOperatorTable.IS_TRUE, List.of(found))))
                : found;
        return new Namespace(
                columns,
                ranges.stream()
                        .map(range -> new Range(
                                range.schema(),
                                range.name(),
                                range.columns(),
                                range.wholeRow(),
                                range.table(),
                                Map.copyOf(Maps.transformValues(range.lookups(), neverNull::apply))))
                        .toList(),
                dependencies);
    }

    /** These names and those of a query's outputs. Of an output and a column with one name, the output wins if it is {@code preferred}. */
    Namespace withAliases(List<NamedValue> outputs, Predicate<String> preferred, Binder binder) {
        List<NamedValue> all = new ArrayList<>(columns);
        List<NamedValue> added = new ArrayList<>();
        for (NamedValue output : outputs) {
            Predicate<NamedValue> isNamesake = column -> binder.isSameColumn(column.name(), output.name());
            // An output that is the column itself also settles which of several tables' columns the name means.
            if (preferred.test(output.name())
                    || columns.stream()
                            .anyMatch(isNamesake.and(column -> column.value().equals(output.value())))) {
                all.removeIf(isNamesake);
            }
            if (Stream.concat(all.stream(), added.stream()).noneMatch(isNamesake)) {
                added.add(output);
            }
        }
        return withColumns(concat(all, added));
    }

    /** These names, but a table's column with one of these values cannot be named. It keeps its place, by which a metric finds it. */
    Namespace without(Set<RexNode> values) {
        return new Namespace(
                columns,
                ranges.stream()
                        .map(range -> new Range(
                                range.schema(),
                                range.name(),
                                range.columns().stream()
                                        .map(column -> values.contains(column.value())
                                                ? new NamedValue(TAKEN, column.value())
                                                : column)
                                        .toList(),
                                range.wholeRow(),
                                range.table(),
                                range.lookups()))
                        .toList(),
                dependencies);
    }

    Namespace withColumns(List<NamedValue> others) {
        return new Namespace(others, ranges, dependencies);
    }

    /** The range with this name, which has its schema first if it has one; else null. */
    @Nullable
    Range range(List<String> name, Binder binder, Position position) {
        String schema = name.size() == 1 ? null : binder.schemaOf(name, position);
        for (Range range : ranges) {
            if (binder.isSameTable(name.get(name.size() - 1), range.name())
                    && (name.size() == 1 || (schema != null && binder.isSameTable(schema, range.schema())))) {
                return range;
            }
        }
        return null;
    }

    /** A column's name, for a message. */
    String describe(RexNode value) {
        for (Range range : ranges) {
            for (NamedValue column : range.columns()) {
                if (column.value().equals(value)) {
                    return range.name() + "." + column.name();
                }
            }
            for (Map.Entry<LookupBinder.Sought, RexNode> lookup :
                    range.lookups().entrySet()) {
                if (lookup.getValue().equals(value)) {
                    return "MATCHES(" + String.join(".", lookup.getKey().column()) + ", ...)";
                }
            }
        }
        return "*";
    }

    static <T> List<T> concat(List<T> first, List<T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
