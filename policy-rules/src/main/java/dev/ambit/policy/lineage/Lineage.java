package dev.ambit.policy.lineage;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.TablePolicy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/**
 * What a query reads and what it does with it.
 *
 * @param outputs for each output column, those that it is made from
 * @param maskedUses what each masked column fed
 */
public record Lineage(
        List<TablePolicy> tables, List<List<ColumnOrigin>> outputs, Map<ColumnOrigin, Set<Use>> maskedUses) {
    /** Traces a plan as it was bound, before the rules. */
    public static Lineage of(RelNode plan, Access access) {
        return new Tracer(access).lineage(plan);
    }

    /** The tables whose rows the policy limits. */
    public List<String> limited(Access access) {
        return tables.stream().filter(access::limitsRows).map(TablePolicy::name).toList();
    }

    /** The masked columns that are shown or used. */
    public List<String> masked() {
        return Stream.concat(outputs.stream().flatMap(List::stream), maskedUses.keySet().stream())
                .filter(ColumnOrigin::isMasked)
                .map(ColumnOrigin::name)
                .distinct()
                .toList();
    }

    /** Refuses a query that does more with a {@code displayOnly} column than show it. */
    public void refuseForbiddenUses() {
        maskedUses.forEach((origin, uses) -> {
            if (origin.access() instanceof ColumnAccess.Masked masked && masked.displayOnly()) {
                throw new AmbitException(
                                SqlState.FORBIDDEN,
                                "the masked column " + origin.name() + " can be shown, but cannot feed "
                                        + uses.iterator().next().description())
                        .withHint("Keep it in the select list, and use another column for that.");
            }
        });
    }
}
