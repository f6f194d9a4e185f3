package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSetMultimap;
import dev.ambit.core.model.PolicyModel;
import dev.ambit.core.model.Semantics;
import dev.ambit.policy.ViewPolicy;
import dev.ambit.source.catalog.StoredTable;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks the names under each view's {@code sees} and {@code allRowsOf} against the source. */
final class ViewPolicies {
    private ViewPolicies() {}

    static Map<String, ViewPolicy> of(PolicyModel model, Map<String, StoredTable> tables) {
        return model.semantics().views().entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(
                        Map.Entry::getKey, view -> of("views." + view.getKey(), view.getValue(), tables)));
    }

    /** The columns of one table that any view sees. */
    static Set<String> columnsSeen(PolicyModel model, String table, StoredTable stored) {
        return Set.copyOf(stored.columnNames().stream()
                .filter(column -> model.semantics().views().values().stream()
                        .anyMatch(view -> view.sees().contains(table + "." + column)))
                .toList());
    }

    private static ViewPolicy of(String place, Semantics.View view, Map<String, StoredTable> tables) {
        view.allRowsOf()
                .forEach(table -> ModelBinder.requireAmong(
                        tables.keySet(), table, place + ".allRowsOf", "the model has no table"));
        ImmutableSetMultimap.Builder<String, String> sees = ImmutableSetMultimap.builder();
        for (String name : view.sees()) {
            // A table's name may hold a dot itself, as that of a table in another schema does.
            String table = tables.keySet().stream()
                    .filter(each -> name.startsWith(each + "."))
                    .max(Comparator.comparingInt(String::length))
                    .orElseThrow(() -> ModelBinder.error(
                            place + ".sees", "\"" + name + "\" is no table.column of a table under \"tables\""));
            String column = name.substring(table.length() + 1);
            ModelBinder.requireAmong(
                    requireNonNull(tables.get(table)).columnNames(),
                    column,
                    place + ".sees",
                    "the table \"" + table + "\" has no column");
            sees.put(table, column);
        }
        return new ViewPolicy(sees.build(), Set.copyOf(view.allRowsOf()), view.grantedTo());
    }
}
