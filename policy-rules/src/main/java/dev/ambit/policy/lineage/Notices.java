package dev.ambit.policy.lineage;

import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says how the policy shaped an answer, since a filter or a mask can turn an honest question into a wrong one. */
public final class Notices {
    private Notices() {}

    /** The notices for a query. They depend on the query and the kind of caller alone, and never on the data. */
    public static List<String> of(Lineage lineage, List<String> labels, Access access) {
        List<String> notices = new ArrayList<>();
        lineage.tables().stream()
                .filter(access::limitsRows)
                .collect(Collectors.groupingBy(
                        access::scopeBehind,
                        LinkedHashMap::new,
                        Collectors.mapping(TablePolicy::name, Collectors.joining(", "))))
                .forEach((scope, tables) ->
                        notices.add("The rows of " + tables + " are limited " + reach(scope, access.kind())));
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
                        + " is NULL, since it is generated from a column that is masked or hidden for you."));
        lineage.maskedUses()
                .forEach((origin, uses) -> notices.add("Masked values of " + origin.name() + " fed "
                        + uses.stream().map(Use::description).collect(Collectors.joining(" and "))
                        + ", so the answer may differ from the one on real values."));
        return List.copyOf(notices);
    }

    private static String reach(Scope scope, Access.Kind kind) {
        return switch (scope) {
            case ALL -> kind.scope() == Scope.ALL ? "by a row policy, although your scope is ALL." : "by a row policy.";
            case NONE -> kind.scope() == Scope.NONE ? "to none, since you have no role." : "to none by a row policy.";
            case CUSTOM -> "to " + scope.description() + ".";
            case DEPT_AND_SUB, DEPT, SELF ->
                (scope == kind.scope() ? "by your scope " + scope + ": " : "to ")
                        + scope.description()
                        + (kind.hasLists() ? ", and " + Scope.CUSTOM.description() + "." : ".");
        };
    }
}
