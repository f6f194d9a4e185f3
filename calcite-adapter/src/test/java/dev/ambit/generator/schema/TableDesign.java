package dev.ambit.generator.schema;

import dev.ambit.generator.SeenColumn;
import dev.ambit.generator.SeenTable;
import dev.ambit.testkit.random.Choices;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One table of the model.
 *
 * @param parent the table whose {@code id} its {@code parent_id} holds
 */
record TableDesign(
        String name,
        String parent,
        Layout layout,
        List<ColumnDesign> fields,
        List<ColumnDesign> indexed,
        RowRule rule,
        TableData data) {
    /** Every table has these. They decide which rows show, so on a visible row they are the same in both twins. */
    static final List<Content> COMMON =
            List.of(Content.ID, Content.PARENT, Content.DEPARTMENT, Content.OWNER, Content.LABEL);

    private static final List<Layout> LAYOUTS = List.of(
            Layout.PLAIN,
            Layout.PLAIN,
            Layout.PLAIN,
            Layout.PLAIN,
            Layout.HEAP,
            Layout.PARTITIONED_BY_KEY,
            Layout.PARTITIONED_BY_DEPARTMENT,
            Layout.INHERITED,
            Layout.INHERITED,
            Layout.VIEW,
            Layout.JOINING_VIEW,
            Layout.VIEW_OF_A_VIEW);

    /** {@code parent} is null for the first table, which is its own. */
    static TableDesign random(String name, TableDesign parent, Viewer viewer, String collation, Choices choices) {
        Layout layout = choices.from(LAYOUTS);
        List<ColumnDesign> fields = new ArrayList<>();
        for (Content content : COMMON) {
            boolean isKey = content.equals(Content.ID) || content.equals(Content.PARENT);
            Treatment treatment = isKey || !choices.oneIn(3)
                    ? Treatment.CLEAR
                    : choices.oneIn(3) ? Treatment.masked(ColumnExposure.NULL) : Treatment.HIDDEN;
            fields.add(new ColumnDesign(content, treatment, "", choices.oneIn(10), ""));
        }
        for (Content content : Content.FREE) {
            if (content.isText() ? !choices.oneIn(3) : choices.oneIn(2)) {
                ColumnDesign field = ColumnDesign.random(content, collation, choices);
                fields.add(field);
                // The catalog does not tell that a view's column is a generated one.
                if (content.isText() && !layout.isView() && choices.oneIn(4)) {
                    fields.add(field.derive(choices));
                }
            }
        }
        RowRule rule = choices.oneIn(layout.isView() ? 2 : 8) ? RowRule.ALL : RowRule.random(viewer, parent, choices);
        return of(name, parent == null ? name : parent.name, layout, choices.shuffled(fields), rule, choices);
    }

    /** A view that casts a masked column, and fails at that on one visible row. */
    static TableDesign failingView(String name, TableDesign parent, Viewer viewer, Choices choices) {
        List<ColumnDesign> fields = new ArrayList<>();
        COMMON.forEach(content -> fields.add(new ColumnDesign(content, Treatment.CLEAR)));
        fields.add(new ColumnDesign(Content.CARD, Treatment.masked(ColumnExposure.PHONE)));
        RowRule rule = choices.oneIn(2) ? RowRule.ALL : RowRule.random(viewer, parent, choices);
        return of(name, parent.name, Layout.FAILING_VIEW, fields, rule, choices);
    }

    private static TableDesign of(
            String name, String parent, Layout layout, List<ColumnDesign> fields, RowRule rule, Choices choices) {
        List<ColumnDesign> indexed = choices.shuffled(fields).subList(0, choices.below(4));
        return new TableDesign(
                name, parent, layout, fields, indexed, rule, new TableData(layout, fields, rule, choices));
    }

    String sqlName() {
        return '"' + name + '"';
    }

    List<ColumnDesign> shownFields() {
        return fields.stream()
                .filter(field -> field.cover() != ColumnExposure.HIDDEN)
                .toList();
    }

    SeenTable asSeen() {
        return new SeenTable(sqlName(), shownFields().stream().map(this::asSeen).toList(), layout.nature);
    }

    /** Its keys under {@code tables}. */
    Map<String, Object> entry() {
        Map<String, Object> columns = new TreeMap<>();
        List<String> except = new ArrayList<>();
        for (ColumnDesign field : fields) {
            if (field.cover() == ColumnExposure.HIDDEN) {
                except.add(field.content().name());
            } else if (!field.treatment().entry().isEmpty()) {
                columns.put(field.content().name(), field.treatment().entry());
            }
        }
        return new TreeMap<>(
                Map.of("rows", rule.entry().isEmpty() ? "all" : rule.entry(), "except", except, "columns", columns));
    }

    private SeenColumn asSeen(ColumnDesign field) {
        Content content = field.content();
        String refersTo = content.equals(Content.ID)
                ? name
                : content.equals(Content.PARENT) ? parent : COMMON.contains(content) ? content.name() : "";
        return new SeenColumn(field.sqlName(), field.kindSeen(), refersTo);
    }
}
