package dev.ambit.generator.schema;

import dev.ambit.generator.SeenColumn;
import dev.ambit.generator.SeenTable;
import dev.ambit.generator.ValueKind;
import dev.ambit.testkit.random.Choices;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A view that sees more of one table than its caller does. The twins agree on its output, but not on the rows that its own
 * {@code WHERE} leaves out, nor on the rest of {@link Content#GRADE}, whose first letter it shows.
 *
 * @param grantedTo empty for everybody
 * @param groups those of the caller's that are granted the view
 */
record WiderView(List<String> allRowsOf, boolean seesGrade, List<String> grantedTo, List<ActingRoles> groups) {
    private static final int BOUND = 12;

    /** {@code parent} is null for the first table. */
    static WiderView random(String table, TableDesign parent, Viewer viewer, Choices choices) {
        List<String> freed = new ArrayList<>(choices.oneIn(4) ? List.of() : List.of(table));
        if (parent != null && choices.oneIn(2)) {
            freed.add(parent.name());
        }
        boolean seesGrade = freed.isEmpty() || !choices.oneIn(3);
        String role = choices.from(viewer.roles()).name();
        return choices.oneIn(3)
                ? new WiderView(
                        freed,
                        seesGrade,
                        List.of(role),
                        viewer.groups().stream()
                                .filter(roles -> roles.has(role))
                                .toList())
                : new WiderView(freed, seesGrade, List.of(), viewer.groups());
    }

    /** Those whose sight of a column counts in the view. What a role opens does not reach the rows that only {@code allRowsOf} adds. */
    List<ActingRoles> onlookers() {
        return allRowsOf.isEmpty()
                ? groups
                : Stream.concat(groups.stream(), Stream.of(ActingRoles.NOBODY)).toList();
    }

    boolean keeps(StoredRow row) {
        return row.isBelow(Content.PARENT, BOUND);
    }

    /** A costly {@code WHERE} would run after a caller's condition that got into the view. */
    ModelView over(TableDesign table, Choices choices) {
        boolean isGrouped = choices.oneIn(3);
        List<SeenColumn> columns = new ArrayList<>();
        if (isGrouped) {
            columns.add(new SeenColumn("parent_id", ValueKind.INT, table.parent()));
        } else {
            table.fieldsInView().stream().map(table::asSeen).forEach(columns::add);
        }
        List<String> outputs =
                new ArrayList<>(columns.stream().map(SeenColumn::sql).toList());
        if (isGrouped) {
            columns.add(new SeenColumn("members", ValueKind.INT, ""));
            outputs.add("count(*) AS members");
        }
        Map<String, Object> keys = new TreeMap<>();
        if (seesGrade) {
            columns.add(new SeenColumn("band", ValueKind.TEXT, ""));
            outputs.add((isGrouped ? "max(left(grade, 1))" : "left(grade, 1)") + " AS band");
            keys.put("sees", List.of(table.name() + ".grade"));
        }
        if (!allRowsOf.isEmpty()) {
            keys.put("allRowsOf", allRowsOf);
        }
        if (!grantedTo.isEmpty()) {
            keys.put("grantedTo", grantedTo);
        }
        String select = "SELECT " + String.join(", ", outputs) + " FROM ";
        String rest = " WHERE " + choices.of("parent_id", "abs(abs(abs(abs(abs(abs(parent_id))))))") + " < " + BOUND
                + (isGrouped ? " GROUP BY parent_id HAVING min(id) < 14" : "");
        keys.put("sql", select + table.sqlName() + rest);
        String name = "wider_" + table.name().toLowerCase(Locale.ROOT).replace(' ', '_');
        return new ModelView(
                new SeenTable(name, columns), keys, select + new TableScript(table).inside() + rest, Map.of());
    }
}
