package dev.ambit.policy.rule;

import com.google.common.collect.Sets;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceTable;
import dev.ambit.policy.Access;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.hazard.EarlyReads;
import dev.ambit.policy.hazard.Hazards;
import dev.ambit.policy.lineage.ColumnOrigin;
import dev.ambit.policy.lineage.Lineage;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/**
 * The tables of a plan whose rows the source's planner could read early: see {@link EarlyReads}.
 *
 * @param keys by a table's name, the columns on which conditions may go inside its fence
 */
record KeyedTables(Map<String, List<String>> keys) {
    static final KeyedTables NONE = new KeyedTables(Map.of());

    /** {@code governed} is {@code plan} after the rules. */
    static KeyedTables in(RelNode plan, RelNode governed, Access access) {
        Set<TablePolicy> late = Sets.newIdentityHashSet();
        Plans.forEachCallerNode(governed, node -> {
            if (EarlyReads.isLatePolicy(node)) {
                late.add(access.policyOf(EarlyReads.scanUnder(node).getTable()));
            }
        });
        if (late.isEmpty()
                || !(Plans.mayBeCut(governed) || new Hazards(governed, access.defences()).canFail(governed))) {
            return NONE;
        }
        Lineage lineage = Lineage.of(plan, access);
        Map<String, List<String>> keys = new HashMap<>();
        for (TablePolicy table : late) {
            Set<String> compared = lineage.compared().stream()
                    .filter(column -> column.table().equals(table.name()))
                    .map(ColumnOrigin::column)
                    .collect(Collectors.toCollection(HashSet::new));
            lineage.reads().stream()
                    .filter(read -> read.table().name().equals(table.name()))
                    .forEach(read -> compared.addAll(lineage.soughtIn(read)));
            keyAmong(compared, (SourceTable) table.stored()).ifPresent(key -> keys.put(table.name(), key));
        }
        return new KeyedTables(keys);
    }

    /** Whether conditions on a column must stay outside the table's fence. */
    boolean keepsOut(TablePolicy table, String column) {
        return keys.containsKey(table.name()) && !keys.get(table.name()).contains(column);
    }

    /** One column of a key is enough, since the policy may fix the others. Where not all keys are known, any column may be one. */
    private static Optional<List<String>> keyAmong(Set<String> compared, SourceTable table) {
        return Stream.concat(Stream.of(table.primaryKey()), table.keys().stream())
                .filter(key -> !Collections.disjoint(key, compared))
                .findFirst()
                .or(() -> compared.isEmpty() || table.knowsAllKeys() ? Optional.empty() : Optional.of(List.of()));
    }
}
