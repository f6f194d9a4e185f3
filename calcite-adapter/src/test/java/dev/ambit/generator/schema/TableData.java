package dev.ambit.generator.schema;

import com.google.common.collect.Maps;
import dev.ambit.generator.SeenTable;
import dev.ambit.testkit.random.Choices;
import dev.ambit.testkit.random.Variant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One table's rows in each database. The visible ones lie in the same order in all, between the hidden ones. */
final class TableData {
    /** @param inChild whether an inheritance child holds it, where there is one */
    record Row(Map<String, String> values, boolean inChild) {}

    private static final String ID = Content.ID.name();
    private static final int MOST_VISIBLE = 9;

    private final Choices choices;
    private final List<ColumnDesign> fields;
    private final RowRule rule;
    private final Set<String> visibleIds = new HashSet<>();
    private final Map<Variant, List<Row>> rows = new EnumMap<>(Variant.class);

    TableData(Layout layout, List<ColumnDesign> fields, RowRule policy, Choices choices) {
        this.choices = choices;
        this.fields = fields.stream().filter(field -> !field.isGenerated()).toList();
        this.rule = layout.isView() ? policy.testing(RowRule.IS_OPEN) : policy;
        Stream.of(Variant.values()).forEach(variant -> rows.put(variant, new ArrayList<>()));

        List<String> ids = choices.shuffled(Content.ID.allValues());
        int visible = MOST_VISIBLE - choices.below(4);
        for (int i = 0; i < visible; i++) {
            addVisible(ids.get(i), choices.oneIn(3), layout == Layout.FAILING_VIEW && i == 2);
        }
        List<String> hiddenIds = new ArrayList<>(ids.subList(visible, ids.size()));
        if (layout == Layout.INHERITED) {
            String repeated = String.valueOf(SeenTable.REPEATED_ID);
            hiddenIds.remove(repeated);
            addVisible(repeated, true, false);
            addVisible(repeated, true, false);
        }
        if (rule.limitsRows()) {
            hiddenIds.forEach(id -> addHidden(Variant.CALM, id, choices.oneIn(3)));
            hiddenIds.set(0, Content.ID.poison(choices));
            hiddenIds.forEach(id -> addHidden(Variant.POISONED, id, choices.oneIn(3)));
            if (layout == Layout.INHERITED) {
                ids.subList(0, 3).forEach(id -> addHidden(Variant.POISONED, id, true));
            }
        }
    }

    Set<String> visibleIds() {
        return visibleIds;
    }

    List<Row> in(Variant variant) {
        return rows.get(variant);
    }

    private void addVisible(String id, boolean inChild, boolean breaksItsView) {
        visibleIds.add(id);
        Map<String, String> drawn = draw(id, false, rule::shows);
        Map<String, Cell> cells = new HashMap<>(Maps.transformValues(drawn, Cell::same));
        for (ColumnDesign field : fields) {
            if (!TableDesign.COMMON.contains(field.content())) {
                Cell cell = field.cover().cell(field.content(), choices);
                boolean isClear = field.treatment().isClearForOwner() && RowRule.IS_OWNED.test(drawn);
                cells.put(field.content().name(), isClear ? Cell.same(cell.calm()) : cell);
            }
        }
        if (breaksItsView) {
            cells.compute(Content.CARD.name(), (name, cell) -> new Cell("lost", "secret-card", cell.reduced()));
        }
        rows.forEach((variant, list) ->
                list.add(new Row(Maps.transformValues(cells, cell -> cell.in(variant)), inChild)));
    }

    private void addHidden(Variant variant, String id, boolean inChild) {
        List<Row> list = rows.get(variant);
        Row row = new Row(draw(id, variant == Variant.POISONED, values -> !rule.shows(values)), inChild);
        list.add(choices.below(list.size() + 1), row);
    }

    /** Keys are poisoned less often, so that hidden rows also join visible ones. */
    private Map<String, String> draw(String id, boolean poisoned, Predicate<Map<String, String>> wanted) {
        Map<String, String> values = new HashMap<>();
        do {
            for (ColumnDesign field : fields) {
                Content content = field.content();
                boolean poison = poisoned && choices.below(4) < (TableDesign.COMMON.contains(content) ? 1 : 3);
                values.put(content.name(), poison ? content.poison(choices) : content.value(choices));
            }
            values.put(ID, id);
        } while (!wanted.test(values));
        return values;
    }
}
