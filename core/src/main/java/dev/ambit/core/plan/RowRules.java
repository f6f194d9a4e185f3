package dev.ambit.core.plan;

import static java.util.Objects.requireNonNull;

import dev.ambit.core.RowRule;
import dev.ambit.core.model.PolicyModel;
import dev.ambit.policy.Access;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.lineage.Lineage;
import dev.ambit.policy.lineage.TableRead;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the {@code where} rules that a caller may be told of. */
final class RowRules {
    private RowRules() {}

    static List<RowRule> of(Lineage lineage, Access caller, PolicyModel model) {
        Map<String, RowRule> rules = new LinkedHashMap<>();
        for (TableRead read : lineage.limitedReads(caller)) {
            List<String> descriptions = new ArrayList<>();
            if (follow(read.table(), caller, model, descriptions)) {
                rules.put(
                        read.table().name(),
                        new RowRule(
                                read.table().name(),
                                descriptions.stream().distinct().toList()));
            }
        }
        return List.copyOf(rules.values());
    }

    /** A table's rows go with its parent's. Nothing is told of a parent that does not exist for the caller. */
    private static boolean follow(TablePolicy table, Access caller, PolicyModel model, List<String> descriptions) {
        RowPolicy rows = table.rows();
        descriptions.addAll(
                requireNonNull(model.tables().get(table.name())).rows().descriptions());
        rows.always().keySet().stream()
                .flatMap(name -> Stream.ofNullable(
                        requireNonNull(model.always().get(name)).description()))
                .forEach(descriptions::add);
        boolean ofParent = rows.parents().stream()
                .map(caller.policies()::parent)
                .anyMatch(parent -> caller.sees(parent) && follow(parent, caller, model, descriptions));
        return ofParent || !rows.wheres().isEmpty() || !rows.always().isEmpty() || !descriptions.isEmpty();
    }
}
