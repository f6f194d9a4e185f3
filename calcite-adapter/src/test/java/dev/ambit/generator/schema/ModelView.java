package dev.ambit.generator.schema;

import static java.util.stream.Collectors.joining;

import dev.ambit.generator.SeenColumn;
import dev.ambit.generator.SeenTable;
import dev.ambit.generator.ValueKind;
import dev.ambit.testkit.random.Choices;
import java.util.List;
import java.util.Map;

/**
 * A view of the model's own.
 * @param entry its keys under {@code views}
 * @param byHand the same in plain PostgreSQL, for the copy
 * @param metrics what it needs under the model's {@code metrics}
 */
record ModelView(SeenTable table, Map<String, Object> entry, String byHand, Map<String, Object> metrics) {
    static ModelView filtering(TableDesign source, Choices choices) {
        List<SeenColumn> columns = source.asSeen().columns();
        String sql =
                columns.stream().map(SeenColumn::sql).collect(joining(", ", "SELECT ", " FROM " + source.sqlName()))
                        + choices.of(" WHERE id > 2", " WHERE 100 / (parent_id - 7777777) < 1");
        return new ModelView(new SeenTable("chosen", columns), Map.of("sql", sql), sql, Map.of());
    }

    /** Both tables need a primary key. */
    static ModelView measuring(TableDesign parent, TableDesign child) {
        List<SeenColumn> columns =
                List.of(new SeenColumn("id", ValueKind.INT, parent.name()), new SeenColumn("total", ValueKind.INT, ""));
        return new ModelView(
                new SeenTable("totals", columns),
                Map.of(
                        "sql",
                        "SELECT p.id, MEASURE(total) AS total FROM %s p LEFT JOIN %s c ON c.parent_id = p.id GROUP BY p.id"
                                .formatted(parent.sqlName(), child.sqlName())),
                "SELECT id, (SELECT sum(c.id) FROM %s c WHERE c.parent_id = p.id) AS total FROM %s p"
                        .formatted(child.sqlName(), parent.sqlName()),
                Map.of("total", Map.of("table", child.name(), "expression", "sum(id)")));
    }
}
