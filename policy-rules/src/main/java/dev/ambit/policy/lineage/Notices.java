package dev.ambit.policy.lineage;

import com.google.common.collect.Sets;
import dev.ambit.algebra.Notice;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.RowCondition;
import dev.ambit.policy.Scope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says how the policy shaped an answer, since a filter or a mask can turn an honest question into a wrong one. */
public final class Notices {
    private Notices() {}

    /** How far a caller sees into some tables. */
    private record Extent(String code, Set<Scope> scopes, boolean gains, String words) {}

    /** The notices for a query. They depend on the query and the kind of caller alone, and never on the data. */
    public static List<Notice> of(Lineage lineage, List<String> labels, Access access) {
        List<Notice> notices = new ArrayList<>();
        lineage.limitedReads(access).stream()
                .collect(Collectors.groupingBy(
                        read -> extent(read, access.kind()).words(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(reads -> notices.add(limited(reads, access.kind())));
        lineage.sealedViews()
                .forEach(view -> notices.add(new Notice(
                        "sealedView",
                        Map.of("view", view),
                        "The view " + view + " is worked out from more than you may see yourself.")));
        for (int i = 0; i < labels.size(); i++) {
            String masked = lineage.outputs().get(i).stream()
                    .filter(ColumnOrigin::isMasked)
                    .map(ColumnOrigin::name)
                    .collect(Collectors.joining(", "));
            if (!masked.isEmpty()) {
                notices.add(new Notice(
                        "maskedOutput",
                        Map.of("output", labels.get(i), "columns", masked),
                        "The column \"" + labels.get(i) + "\" comes from masked values of " + masked + "."));
            }
        }
        Stream.concat(lineage.outputs().stream().flatMap(List::stream), lineage.maskedUses().keySet().stream())
                .filter(origin -> origin.access() instanceof ColumnAccess.Masked masked && masked.forItsInputs())
                .distinct()
                .forEach(origin -> notices.add(generated(origin)));
        lineage.maskedUses()
                .forEach((origin, uses) -> notices.add(new Notice(
                        "maskedUse",
                        Map.of("column", origin.name(), "uses", names(uses)),
                        "Masked values of " + origin.name() + " fed "
                                + uses.stream().map(Use::description).collect(Collectors.joining(" and "))
                                + ", so the answer may differ from the one on real values.")));
        Set.copyOf(lineage.lookups().values()).stream()
                .sorted()
                .forEach(column -> notices.add(new Notice(
                        "lookup",
                        Map.of("column", column),
                        "MATCHES looked at the real values of " + column
                                + ". Each use is counted and put on record.")));
        return List.copyOf(notices);
    }

    private static Notice limited(List<TableRead> reads, Access.Kind kind) {
        Extent extent = extent(reads.get(0), kind);
        String tables =
                reads.stream().map(read -> read.table().name()).distinct().collect(Collectors.joining(", "));
        return new Notice(
                extent.gains() ? extent.code() + "AndShared" : extent.code(),
                Map.of("tables", tables, "scopes", names(extent.scopes())),
                "The rows of " + tables + " are limited " + extent.words() + ".");
    }

    private static Notice generated(ColumnOrigin origin) {
        boolean always = ((ColumnAccess.Masked) origin.access()).clearWhere().equals(RowCondition.NEVER);
        return new Notice(
                always ? "generatedNull" : "generatedNullInSomeRows",
                Map.of("column", origin.name()),
                origin.name() + (always ? " is NULL" : " is NULL in some rows")
                        + ", since it is generated from a column that is masked or hidden for you.");
    }

    private static Extent extent(TableRead read, Access.Kind kind) {
        Set<Scope> scopes = read.access().scopesBehind(read.table());
        Scope scope = Scope.widest(scopes);
        boolean gains = read.table().rows().also().stream().anyMatch(also -> kind.isAmong(also.roles()));
        String further = gains ? ", with the rows that a row policy adds" : "";
        return switch (scope) {
            case ALL ->
                new Extent(
                        "rowsByPolicy",
                        Set.of(),
                        false,
                        kind.scope() == Scope.ALL ? "by a row policy, although your scope is ALL" : "by a row policy");
            case NONE ->
                kind.scope() == Scope.NONE
                        ? new Extent("noRowsWithoutRole", Set.of(), false, "to none, since you have no role")
                        : new Extent("noRowsByPolicy", Set.of(), false, "to none by a row policy");
            case CUSTOM -> new Extent("rowsByScope", Set.of(scope), gains, "to " + scope.description() + further);
            case DEPT_AND_SUB, DEPT, SELF ->
                new Extent(
                        "rowsByScope",
                        kind.hasLists() ? Sets.union(scopes, Set.of(Scope.CUSTOM)) : scopes,
                        gains,
                        (scopes.equals(Set.of(kind.scope())) ? "by your scope " + scope + ": " : "to ")
                                + scopes.stream().map(Scope::description).collect(Collectors.joining(" and "))
                                + (kind.hasLists() ? ", and " + Scope.CUSTOM.description() : "")
                                + further);
        };
    }

    private static String names(Set<? extends Enum<?>> constants) {
        return constants.stream().map(Enum::name).collect(Collectors.joining(","));
    }
}
