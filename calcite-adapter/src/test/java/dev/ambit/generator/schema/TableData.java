package dev.ambit.generator.schema;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import dev.ambit.generator.SeenTable;
import dev.ambit.testkit.random.Choices;
import dev.ambit.testkit.random.Variant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One table's rows in each database. Those that the caller sees, themselves or through a view, are in all and lie in the same
 * order, between the hidden ones.
 */
final class TableData {
    /** @param inChild whether an inheritance child holds it, where there is one */
    record Row(StoredRow stored, boolean inChild) {}

    private static final int MOST_VISIBLE = 9;
    private static final int ONLY_IN_VIEW = 2;

    /** Some policies leave no row of the kind that is wanted. */
    private static final int MOST_DRAWS = 400;

    private final Choices choices;
    private final List<ColumnDesign> fields;
    private final Reach reach;
    private final Map<ColumnDesign, Cell> sought = new LinkedHashMap<>();
    private final Map<Variant, List<Row>> rows = new EnumMap<>(Variant.class);

    TableData(List<ColumnDesign> fields, Reach reach, Choices choices) {
        this.choices = choices;
        this.fields = fields.stream().filter(field -> !field.isGenerated()).toList();
        this.reach = reach;
        Stream.of(Variant.values()).forEach(variant -> rows.put(variant, new ArrayList<>()));
        for (ColumnDesign field : this.fields) {
            if (field.treatment().isLookedUpBy(reach.viewer().groups())) {
                sought.put(
                        field,
                        Stream.generate(() -> covered(field))
                                .filter(cell -> cell.calm() != null)
                                .findFirst()
                                .orElseThrow());
            }
        }

        List<String> ids = choices.shuffled(Content.ID.allValues());
        int visible = MOST_VISIBLE - choices.below(4);
        int shared = visible + (reach.wider() == null ? 0 : ONLY_IN_VIEW);
        for (int i = 0; i < shared; i++) {
            addShared(
                    ids.get(i),
                    i < visible,
                    choices.oneIn(3),
                    reach.layout().nature == SeenTable.Nature.FAILING && i == 2);
        }
        List<String> hiddenIds = new ArrayList<>(ids.subList(shared, ids.size()));
        if (reach.layout() == Layout.INHERITED) {
            String repeated = String.valueOf(SeenTable.REPEATED_ID);
            hiddenIds.remove(repeated);
            addShared(repeated, true, true, false);
            addShared(repeated, true, true, false);
        }
        hiddenIds.forEach(id -> addHidden(Variant.CALM, id, choices.oneIn(3)));
        hiddenIds.set(0, Content.ID.poison(choices));
        hiddenIds.forEach(id -> addHidden(Variant.POISONED, id, choices.oneIn(3)));
        if (reach.layout() == Layout.INHERITED) {
            ids.subList(0, 3).forEach(id -> addHidden(Variant.POISONED, id, true));
        }
    }

    List<Row> in(Variant variant) {
        return rows.get(variant);
    }

    /** Those that all the databases have. */
    Stream<StoredRow> shared() {
        return in(Variant.REDUCED).stream().map(Row::stored);
    }

    /** The one value that queries look for in each column on which the caller may use {@code MATCHES}. */
    Map<ColumnDesign, String> sought() {
        return Maps.transformValues(sought, Cell::calm);
    }

    /** The rows on which {@code MATCHES} holds for that value. */
    List<String> idsFound(ColumnDesign field) {
        return shared().filter(row -> isFound(field, row, row.get(field.content())))
                .map(row -> row.get(Content.ID))
                .toList();
    }

    private void addShared(String id, boolean isVisible, boolean inChild, boolean fails) {
        Predicate<StoredRow> wanted = isVisible
                ? row -> !reach.giving(row).isEmpty()
                : row -> reach.giving(row).isEmpty()
                        && !reach.givingInView(row, Variant.CALM).isEmpty();
        draw(id, false, wanted.and(reach::isAlikeEverywhere)).ifPresent(drawn -> {
            Map<String, Cell> cells = new HashMap<>(Maps.transformValues(drawn.values(), Cell::same));
            for (ColumnDesign field : fields) {
                cells.computeIfAbsent(field.content().name(), unused -> cell(field, drawn));
            }
            if (fails) {
                cells.compute(Content.CARD.name(), (name, cell) -> new Cell("lost", "secret-card", cell.reduced()));
            }
            rows.forEach((variant, list) ->
                    list.add(new Row(new StoredRow(Maps.transformValues(cells, cell -> cell.in(variant))), inChild)));
        });
    }

    /** The twins differ in all of it that the caller cannot learn. */
    private Cell cell(ColumnDesign field, StoredRow row) {
        if (field.content().equals(Content.GRADE)) {
            return ColumnExposure.INITIAL.cell(Content.GRADE, choices);
        }
        Sight sight = Comparators.max(
                field.treatment().sightOf(row, reach.giving(row)),
                field.treatment().sightOf(row, reach.givingInView(row, Variant.CALM)));
        Cell cell = sought.containsKey(field) && choices.oneIn(2) ? sought.get(field) : covered(field);
        if (isFound(field, row, cell.calm()) || isFound(field, row, cell.poisoned())) {
            // The copy tells the rows that are found by their ids, so one that may be repeated is not among them.
            return Cell.same(row.holds(Content.ID, String.valueOf(SeenTable.REPEATED_ID)) ? null : cell.calm());
        }
        return switch (sight) {
            case VALUE -> Cell.same(cell.calm());
            case MASK -> cell;
            case NOTHING -> new Cell(cell.calm(), field.content().poison(choices));
        };
    }

    private Cell covered(ColumnDesign field) {
        return field.treatment().coverFor(reach.viewer().groups()).cell(field.content(), choices);
    }

    private boolean isFound(ColumnDesign field, StoredRow row, String value) {
        return sought.containsKey(field)
                && field.equates(value, sought.get(field).calm())
                && field.treatment().isLookedUpBy(reach.giving(row));
    }

    private void addHidden(Variant variant, String id, boolean inChild) {
        boolean poisoned = variant == Variant.POISONED;
        Predicate<StoredRow> isHidden = row ->
                reach.giving(row).isEmpty() && reach.givingInView(row, variant).isEmpty();
        draw(id, poisoned, choices.oneIn(3) ? isHidden : isHidden.and(reach::isNearlyGiven))
                .ifPresent(drawn -> {
                    Map<String, String> values = new HashMap<>(drawn.values());
                    fields.stream()
                            .map(ColumnDesign::content)
                            .filter(content -> !TableDesign.DECIDING.contains(content))
                            .forEach(content -> values.put(
                                    content.name(),
                                    poisoned && !choices.oneIn(4) ? content.poison(choices) : content.value(choices)));
                    List<Row> list = rows.get(variant);
                    list.add(choices.below(list.size() + 1), new Row(new StoredRow(values), inChild));
                });
    }

    /** The values that decide whether a row shows. They are seldom poisoned, so that hidden rows also join visible ones. */
    private Optional<StoredRow> draw(String id, boolean poisoned, Predicate<StoredRow> wanted) {
        return Stream.generate(() -> {
                    Map<String, String> values = new HashMap<>();
                    for (Content content : TableDesign.DECIDING) {
                        values.put(
                                content.name(),
                                poisoned && choices.oneIn(4) ? content.poison(choices) : content.value(choices));
                    }
                    values.put(Content.ID.name(), id);
                    return new StoredRow(values);
                })
                .limit(MOST_DRAWS)
                .filter(wanted)
                .findFirst();
    }
}
