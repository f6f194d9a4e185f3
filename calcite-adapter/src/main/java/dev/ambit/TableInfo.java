package dev.ambit;

import dev.ambit.core.VisibleMetric;
import dev.ambit.core.VisibleTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view as one user sees it.
 *
 * @param name as a query must spell it
 * @param dimensions its computed columns, which {@code *} leaves out
 * @param key empty if it has none that the user sees unmasked
 * @param metrics the names of those that count its rows
 */
public record TableInfo(
        String name,
        @Nullable String description,
        List<String> synonyms,
        List<Column> columns,
        List<Column> dimensions,
        List<String> key,
        List<Relationship> relationships,
        List<String> metrics) {
    /** {@code type} is as people write it, such as {@code integer}. A masked column has the type of its mask's result. */
    public record Column(
            String name, String type, @Nullable String description, List<String> synonyms, boolean masked) {}

    /** The {@code columns} hold the {@code keys} of another {@code table}. */
    public record Relationship(List<String> columns, String table, List<String> keys) {}

    static TableInfo of(VisibleTable table) {
        return new TableInfo(
                table.sqlName(),
                table.comment(),
                table.meaning().synonyms(),
                columns(table.columns()),
                columns(table.dimensions()),
                table.primaryKey(),
                table.references().stream()
                        .map(each -> new Relationship(each.columns(), each.target(), each.targetColumns()))
                        .toList(),
                table.metrics().stream().map(VisibleMetric::name).toList());
    }

    private static List<Column> columns(List<VisibleTable.Column> columns) {
        return columns.stream()
                .map(column -> new Column(
                        column.name(),
                        column.type().sqlName(),
                        column.comment(),
                        column.meaning().synonyms(),
                        column.masked()))
                .toList();
    }
}
