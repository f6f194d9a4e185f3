package dev.ambit.internal.plan;

import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.lineage.Lineage;
import java.util.List;

/**
 * A checked query for one kind of caller. It holds none of any caller's values.
 *
 * @param bindings what each {@code ?} in {@code sql} is given
 * @param parameterCount how many parameters the caller's own SQL has
 */
public record Plan(
        String sql,
        List<Binding> bindings,
        int parameterCount,
        List<String> labels,
        List<String> notices,
        Lineage lineage,
        ErrorFilter errors) {
    public List<String> tables() {
        return lineage.tables().stream().map(TablePolicy::name).toList();
    }
}
