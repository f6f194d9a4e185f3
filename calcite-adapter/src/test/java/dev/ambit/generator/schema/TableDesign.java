package dev.ambit.generator.schema;

import dev.ambit.generator.Choices;
import dev.ambit.generator.Column;
import dev.ambit.generator.Table;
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
        List<Field> fields,
        List<Field> indexed,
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
        List<Field> fields = new ArrayList<>();
        for (Content content : COMMON) {
            boolean isKey = content.equals(Content.ID) || content.equals(Content.PARENT);
            Treatment treatment = isKey || !choices.oneIn(3)
                    ? Treatment.CLEAR
                    : choices.oneIn(3) ? Treatment.masked(Cover.NULL) : Treatment.HIDDEN;
            fields.add(new Field(content, treatment, "", choices.oneIn(10), ""));
        }
        for (Content content : Content.FREE) {
            if (content.isText() ? !choices.oneIn(3) : choices.oneIn(2)) {
                Field field = Field.random(content, collation, choices);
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
        List<Field> fields = new ArrayList<>();
        COMMON.forEach(content -> fields.add(new Field(content, Treatment.CLEAR)));
        fields.add(new Field(Content.CARD, Treatment.masked(Cover.PHONE)));
        RowRule rule = choices.oneIn(2) ? RowRule.ALL : RowRule.random(viewer, parent, choices);
        return of(name, parent.name, Layout.FAILING_VIEW, fields, rule, choices);
    }

    private static TableDesign of(
            String name, String parent, Layout layout, List<Field> fields, RowRule rule, Choices choices) {
        List<Field> indexed = choices.shuffled(fields).subList(0, choices.below(4));
        return new TableDesign(
                name, parent, layout, fields, indexed, rule, new TableData(layout, fields, rule, choices));
    }

    String sqlName() {
        return '"' + name + '"';
    }

    List<Field> shownFields() {
        return fields.stream().filter(field -> field.cover() != Cover.HIDDEN).toList();
    }

    Table asSeen() {
        return new Table(sqlName(), shownFields().stream().map(this::asSeen).toList(), layout.nature);
    }

    /** Its keys under {@code tables}. */
    Map<String, Object> entry() {
        Map<String, Object> columns = new TreeMap<>();
        List<String> except = new ArrayList<>();
        for (Field field : fields) {
            if (field.cover() == Cover.HIDDEN) {
                except.add(field.content().name());
            } else if (!field.treatment().entry().isEmpty()) {
                columns.put(field.content().name(), field.treatment().entry());
            }
        }
        return new TreeMap<>(
                Map.of("rows", rule.entry().isEmpty() ? "all" : rule.entry(), "except", except, "columns", columns));
    }

    private Column asSeen(Field field) {
        Content content = field.content();
        String refersTo = content.equals(Content.ID)
                ? name
                : content.equals(Content.PARENT) ? parent : COMMON.contains(content) ? content.name() : "";
        return new Column(field.sqlName(), field.kindSeen(), refersTo);
    }
}
