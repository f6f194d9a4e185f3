package dev.ambit.generator.schema;

import dev.ambit.generator.SeenColumn;
import dev.ambit.generator.SeenLookup;
import dev.ambit.generator.SeenTable;
import dev.ambit.testkit.random.Choices;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One table of the model.
 *
 * @param parent the table whose {@code id} its {@code parent_id} holds
 */
record TableDesign(
        String name,
        String parent,
        List<ColumnDesign> fields,
        List<ColumnDesign> indexed,
        Reach reach,
        TableData data) {
    /** Every table has these. */
    static final List<Content> COMMON =
            List.of(Content.ID, Content.PARENT, Content.DEPARTMENT, Content.OWNER, Content.LABEL);

    /** They decide which rows show, so on a visible row they are the same in both twins. */
    static final List<Content> DECIDING =
            Stream.concat(COMMON.stream(), Stream.of(Content.TENANT)).toList();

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
    static TableDesign random(String name, TableDesign parent, Ground ground, Choices choices) {
        Layout layout = choices.from(LAYOUTS);
        List<ColumnDesign> fields = new ArrayList<>();
        // A column under "always" must be in some table.
        boolean hasTenant = ground.always().contains(Always.TENANT) && (parent == null || choices.oneIn(2));
        for (Content content : hasTenant ? DECIDING : COMMON) {
            boolean isKey = content.equals(Content.ID) || content.equals(Content.PARENT);
            Treatment treatment = isKey || !choices.oneIn(3) ? Treatment.CLEAR : unreadable(content, choices);
            fields.add(new ColumnDesign(content, treatment, "", choices.oneIn(10), ""));
        }
        for (Content content : Content.FREE) {
            if (content.isText() ? !choices.oneIn(3) : choices.oneIn(2)) {
                ColumnDesign field = ColumnDesign.random(content, ground, choices);
                fields.add(field);
                // The catalog does not tell that a view's column is a generated one.
                if (content.isText() && !layout.isView() && choices.oneIn(4)) {
                    fields.add(field.derive(choices));
                }
            }
        }
        WiderView wider = choices.oneIn(4) ? WiderView.random(name, parent, ground.viewer(), choices) : null;
        if (wider != null && wider.seesGrade()) {
            fields.add(new ColumnDesign(Content.GRADE, unreadable(Content.GRADE, choices)));
        }
        DrawnRule rule = rule(name, fields, ground, choices);
        if (!choices.oneIn(layout.isView() ? 2 : 8)) {
            rule.limit(parent);
        }
        Reach reach = new Reach(ground.viewer(), layout, rule, wider);
        return of(name, parent == null ? name : parent.name, choices.shuffled(fields), reach, choices);
    }

    /** Its view or its mask casts a masked column, and fails at that on one visible row. */
    static TableDesign failing(String name, TableDesign parent, Ground ground, Choices choices) {
        Layout layout = choices.oneIn(2) ? Layout.FAILING_MASK : Layout.FAILING_VIEW;
        List<ColumnDesign> fields = new ArrayList<>();
        COMMON.forEach(content -> fields.add(new ColumnDesign(content, Treatment.CLEAR)));
        ColumnExposure mask = layout.isView() ? ColumnExposure.PHONE : ColumnExposure.LEADING_NUMBER;
        fields.add(new ColumnDesign(Content.CARD, Treatment.masked(mask, Content.CARD)));
        DrawnRule rule = rule(name, fields, ground, choices);
        if (choices.oneIn(2)) {
            rule.limit(parent);
        }
        return of(name, parent.name, fields, new Reach(ground.viewer(), layout, rule, null), choices);
    }

    private static Treatment unreadable(Content content, Choices choices) {
        return choices.oneIn(3) ? Treatment.masked(ColumnExposure.NULL, content) : Treatment.HIDDEN;
    }

    private static DrawnRule rule(String name, List<ColumnDesign> fields, Ground ground, Choices choices) {
        List<Content> contents = fields.stream().map(ColumnDesign::content).toList();
        return new DrawnRule(
                name,
                ground.always().stream()
                        .filter(each -> contents.contains(each.column()))
                        .toList(),
                choices);
    }

    private static TableDesign of(String name, String parent, List<ColumnDesign> fields, Reach reach, Choices choices) {
        List<ColumnDesign> indexed = choices.shuffled(fields).subList(0, choices.below(4));
        return new TableDesign(name, parent, fields, indexed, reach, new TableData(fields, reach, choices));
    }

    Layout layout() {
        return reach.layout();
    }

    List<ActingRoles> groups() {
        return reach.viewer().groups();
    }

    String sqlName() {
        return '"' + name + '"';
    }

    List<ColumnDesign> shownFields() {
        return fields.stream()
                .filter(field -> field.treatment().coverFor(groups()) != ColumnExposure.HIDDEN)
                .toList();
    }

    /**
     * Those that its {@link WiderView} can pass on, since they are covered there as they are outside. A mask that can fail might
     * do so on the rows that the view leaves out.
     */
    List<ColumnDesign> fieldsInView() {
        return shownFields().stream()
                .filter(field -> field.treatment().coverFor(reach.wider().onlookers())
                        == field.treatment().coverFor(groups()))
                .filter(field -> field.treatment().mask() != ColumnExposure.LEADING_NUMBER
                        && !field.content().equals(Content.GRADE))
                .toList();
    }

    SeenTable asSeen() {
        List<SeenLookup> lookups = new ArrayList<>();
        data.sought()
                .forEach((field, value) -> lookups.add(
                        new SeenLookup(field.sqlName(), value, field.content().isText(), data.idsFound(field))));
        return new SeenTable(sqlName(), shownFields().stream().map(this::asSeen).toList(), layout().nature, lookups);
    }

    /** Its keys under {@code tables}. */
    Map<String, Object> entry() {
        Map<String, Object> columns = new TreeMap<>();
        List<String> except = new ArrayList<>();
        for (ColumnDesign field : fields) {
            if (field.treatment().mask() == ColumnExposure.HIDDEN) {
                except.add(field.content().name());
            } else if (!field.treatment().entry().isEmpty()) {
                columns.put(field.content().name(), field.treatment().entry());
            }
        }
        return new TreeMap<>(Map.of("rows", reach.rule().entry(), "except", except, "columns", columns));
    }

    SeenColumn asSeen(ColumnDesign field) {
        Content content = field.content();
        String refersTo = content.equals(Content.ID)
                ? name
                : content.equals(Content.PARENT) ? parent : COMMON.contains(content) ? content.name() : "";
        return new SeenColumn(field.sqlName(), field.kindSeen(groups()), refersTo);
    }
}
