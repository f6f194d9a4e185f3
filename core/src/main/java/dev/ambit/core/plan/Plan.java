package dev.ambit.core.plan;

import dev.ambit.algebra.Notice;
import dev.ambit.core.schema.BoundRollup;
import dev.ambit.policy.lineage.Lineage;
import dev.ambit.source.value.ResultColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * A checked query for one kind of caller. It holds none of any caller's values.
 *
 * @param bindings what each {@code ?} in {@code sql} is given
 * @param parameterCount how many parameters the caller's own SQL has
 * @param mostRows no more rows than this can come
 * @param namesTheDay whether it may hold a literal such as {@code 'today'}, which the source reads once, when it prepares
 * @param policyReadsZone whether another time zone might show other rows, or other parts of a masked value
 * @param valuesSought how many values each run looks for with {@code MATCHES}
 * @param homes of the outputs that only pass a column on, by their places from 0
 * @param rollups those that it reads, each of which must be found fresh before it runs
 * @param limited the tables whose rows the policy limits
 * @param scope the one that limits them, or {@code MIXED} if no one scope tells it all
 */
public record Plan(
        String sql,
        List<Binding> bindings,
        int parameterCount,
        long mostRows,
        boolean namesTheDay,
        boolean policyReadsZone,
        int valuesSought,
        List<String> labels,
        Map<Integer, ResultColumn.Home> homes,
        List<Notice> notices,
        List<BoundRollup> rollups,
        List<String> limited,
        String scope,
        Lineage lineage,
        Footprint footprint,
        ErrorFilter errors) {

    /** The types of the caller's parameters, given those of each {@code ?}. */
    public List<String> ownParameterTypes(List<String> sentTypes) {
        List<String> types = new ArrayList<>(Collections.nCopies(parameterCount, "text"));
        for (int i = sentTypes.size() - 1; i >= 0; i--) {
            if (bindings.get(i) instanceof Binding.Parameter parameter) {
                types.set(parameter.number() - 1, sentTypes.get(i));
            }
        }
        return types;
    }
}
