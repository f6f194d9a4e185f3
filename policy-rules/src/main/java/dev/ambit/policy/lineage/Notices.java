package dev.ambit.policy.lineage;

import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.RowCondition;
import dev.ambit.policy.Scope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says how the policy shaped an answer, since a filter or a mask can turn an honest question into a wrong one. */
public final class Notices {
    private Notices() {}

    /** The notices for a query. They depend on the query and the kind of caller alone, and never on the data. */
    public static List<String> of(Lineage lineage, List<String> labels, Access access) {
        List<String> notices = new ArrayList<>();
        lineage.limitedReads(access).stream()
                .collect(Collectors.groupingBy(
                        read -> reach(read, access.kind()),
                        LinkedHashMap::new,
                        Collectors.mapping(read -> read.table().name(), Collectors.toCollection(LinkedHashSet::new))))
                .forEach((reach, tables) ->
                        notices.add("The rows of " + String.join(", ", tables) + " are limited " + reach + "."));
        lineage.sealedViews()
                .forEach(view ->
                        notices.add("The view " + view + " is worked out from more than you may see yourself."));
        for (int i = 0; i < labels.size(); i++) {
            List<String> masked = lineage.outputs().get(i).stream()
                    .filter(ColumnOrigin::isMasked)
                    .map(ColumnOrigin::name)
                    .toList();
            if (!masked.isEmpty()) {
                notices.add("The column \"" + labels.get(i) + "\" comes from masked values of "
                        + String.join(", ", masked) + ".");
            }
        }
        Stream.concat(lineage.outputs().stream().flatMap(List::stream), lineage.maskedUses().keySet().stream())
                .filter(origin -> origin.access() instanceof ColumnAccess.Masked masked && masked.forItsInputs())
                .distinct()
                .forEach(origin -> notices.add(origin.name()
                        + (((ColumnAccess.Masked) origin.access()).clearWhere().equals(RowCondition.NEVER)
                                ? " is NULL, since"
                                : " is NULL in some rows, since")
                        + " it is generated from a column that is masked or hidden for you."));
        lineage.maskedUses()
                .forEach((origin, uses) -> notices.add("Masked values of " + origin.name() + " fed "
                        + uses.stream().map(Use::description).collect(Collectors.joining(" and "))
                        + ", so the answer may differ from the one on real values."));
        Set.copyOf(lineage.lookups().values()).stream()
                .sorted()
                .forEach(column -> notices.add(
                        "MATCHES looked at the real values of " + column + ". Each use is counted and put on record."));
        return List.copyOf(notices);
    }

    private static String reach(TableRead read, Access.Kind kind) {
        Set<Scope> scopes = read.access().scopesBehind(read.table());
        Scope scope = Scope.widest(scopes);
        boolean gains = read.table().rows().also().stream().anyMatch(also -> kind.isAmong(also.roles()));
        String further = gains ? ", with the rows that a row policy adds" : "";
        return switch (scope) {
            case ALL -> kind.scope() == Scope.ALL ? "by a row policy, although your scope is ALL" : "by a row policy";
            case NONE -> kind.scope() == Scope.NONE ? "to none, since you have no role" : "to none by a row policy";
            case CUSTOM -> "to " + scope.description() + further;
            case DEPT_AND_SUB, DEPT, SELF ->
                (scopes.equals(Set.of(kind.scope())) ? "by your scope " + scope + ": " : "to ")
                        + scopes.stream().map(Scope::description).collect(Collectors.joining(" and "))
                        + (kind.hasLists() ? ", and " + Scope.CUSTOM.description() : "")
                        + further;
        };
    }
}
