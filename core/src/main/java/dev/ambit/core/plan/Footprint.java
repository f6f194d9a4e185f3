package dev.ambit.core.plan;

import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.lineage.ColumnOrigin;
import dev.ambit.policy.lineage.Lineage;
import java.util.List;

/**
 * What a plan reads, by name, as the audit records it at every run.
 *
 * @param columns all that it shows or uses, as {@code table.column}
 * @param clear those of them that are protected, and whose real values it may get
 * @param lookups those that it uses {@code MATCHES} on
 */
public record Footprint(
        List<String> tables, List<String> columns, List<String> masked, List<String> clear, List<String> lookups) {
    public static final Footprint NONE = new Footprint(List.of(), List.of(), List.of(), List.of(), List.of());

    static Footprint of(Lineage lineage) {
        return new Footprint(
                lineage.tables().stream().map(TablePolicy::name).toList(),
                lineage.columns().stream().map(ColumnOrigin::name).distinct().toList(),
                lineage.masked(),
                lineage.readClear(),
                lineage.lookups().values().stream().distinct().toList());
    }
}
