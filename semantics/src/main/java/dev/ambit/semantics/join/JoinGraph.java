package dev.ambit.semantics.join;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Streams;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.catalog.ListedTable;
import dev.ambit.source.value.ValueType;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The relationships between the tables that one caller sees. */
public final class JoinGraph {
    /** A table that only links two others may still have a few columns, such as the time of its last change. */
    private static final int MOST_EXTRAS_OF_BRIDGE = 2;

    final VisibleModel model;
    private final Map<String, VisibleTable> tables;
    private final SetMultimap<String, JoinStep> steps = LinkedHashMultimap.create();
    private final Set<String> referredTo = new HashSet<>();

    public JoinGraph(VisibleModel model) {
        this.model = model;
        this.tables = Maps.uniqueIndex(model.tables(), VisibleTable::sqlName);
        for (VisibleTable table : model.tables()) {
            table.references().forEach(reference -> add(table, reference, false));
            table.policyReferences().stream()
                    .filter(reference -> !table.references().contains(reference))
                    .forEach(reference -> add(table, reference, true));
        }
    }

    public VisibleTable table(String sqlName) {
        return requireNonNull(tables.get(sqlName));
    }

    /** Refuses an entry of {@code via} that is no foreign key. */
    public void requireKey(TableField field) {
        if (from(field.table().sqlName()).stream()
                .noneMatch(step -> step.columns().contains(field.sql()))) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, "via: no relationship starts at " + field.sql());
        }
    }

    Set<JoinStep> from(String table) {
        return steps.get(table);
    }

    /** Whether a table is there to link others, as {@code film_category} links films and categories. */
    boolean isBridge(String name) {
        VisibleTable table = table(name);
        List<List<String>> links = Stream.concat(table.references().stream(), table.policyReferences().stream())
                .map(ListedTable.Reference::columns)
                .distinct()
                .toList();
        Set<String> linking = links.stream().flatMap(List::stream).collect(toSet());
        if (linking.stream()
                .anyMatch(column -> table.column(column).orElseThrow().type().valueType() == ValueType.DATE)) {
            // What refers to a calendar is a table of facts, whatever its key.
            return false;
        }
        boolean isKeyedByLinks = table.keys().stream()
                .anyMatch(key -> linking.containsAll(key) && links.stream().noneMatch(link -> link.containsAll(key)));
        long extras = table.columns().stream()
                .map(VisibleTable.Column::name)
                .filter(column ->
                        !linking.contains(column) && !table.primaryKey().contains(column))
                .count();
        return isKeyedByLinks
                || (links.size() > 1
                        && extras <= MOST_EXTRAS_OF_BRIDGE
                        && table.metrics().isEmpty()
                        && !referredTo.contains(name));
    }

    private void add(VisibleTable table, ListedTable.Reference reference, boolean ofPolicy) {
        VisibleTable target = table(reference.target());
        Function<String, String> spelled = column -> table.sqlName() + "." + model.spell(column);
        // Where each foreign key begins with the tenant, the next column is the one that tells them apart.
        String key = spelled.apply(reference.columns().stream()
                .filter(column -> table.references().stream()
                        .noneMatch(other ->
                                !other.equals(reference) && other.columns().contains(column)))
                .findFirst()
                .orElse(reference.columns().get(0)));
        Set<String> columns = reference.columns().stream().map(spelled).collect(toSet());
        String condition = model.joinCondition(table, reference);
        boolean alike = Streams.zip(
                        reference.columns().stream(),
                        reference.targetColumns().stream(),
                        (own, other) -> isNumber(table, own) == isNumber(target, other))
                .allMatch(Boolean::booleanValue);
        boolean oneToOne = Set.copyOf(reference.columns()).equals(Set.copyOf(table.primaryKey()));
        String child = table.sqlName();
        String parent = target.sqlName();
        boolean repeatsUp = !alike || !hasKeyIn(target, reference.targetColumns());
        boolean repeatsDown = !alike || !hasKeyIn(table, reference.columns());
        steps.put(child, new JoinStep(child, parent, key, columns, condition, false, repeatsUp, ofPolicy));
        steps.put(parent, new JoinStep(parent, child, key, columns, condition, !oneToOne, repeatsDown, ofPolicy));
        referredTo.add(parent);
    }

    /** MySQL compares a text with a number as numbers, so that '1' and '01' are both equal to 1. */
    private static boolean isNumber(VisibleTable table, String column) {
        return table.column(column).orElseThrow().type().valueType().isNumber();
    }

    private static boolean hasKeyIn(VisibleTable table, List<String> columns) {
        return table.keys().stream().anyMatch(columns::containsAll);
    }
}
