package dev.ambit.policy.lineage;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.ambit.algebra.Lookup;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.TablePolicy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/**
 * What a query reads and what it does with it.
 *
 * @param outputs for each output column, those that it is made from
 * @param columns all that the query shows or uses, without those that only the policy reads
 * @param compared those that a filter or a join reads
 * @param maskedUses what each masked column fed
 * @param lookups each use of {@code MATCHES}, with its {@code table.column}
 */
public record Lineage(
        List<TableRead> reads,
        List<List<ColumnOrigin>> outputs,
        List<ColumnOrigin> columns,
        List<ColumnOrigin> compared,
        Map<ColumnOrigin, Set<Use>> maskedUses,
        Map<Lookup, String> lookups) {
    /** Traces a plan as it was bound, before the rules. */
    public static Lineage of(RelNode plan, Access access) {
        return new Tracer(access).lineage(plan);
    }

    public List<TablePolicy> tables() {
        return List.copyOf(reads.stream()
                .collect(toMap(
                        read -> read.table().name(), TableRead::table, (first, again) -> first, LinkedHashMap::new))
                .values());
    }

    /** The readings whose rows the policy limits, of the tables that the caller may know of. */
    public List<TableRead> limitedReads(Access caller) {
        return reads.stream()
                .filter(read -> read.isLimited() && read.isKnownTo(caller))
                .toList();
    }

    /** The names of the tables in {@link #limitedReads}. */
    public List<String> limited(Access caller) {
        return limitedReads(caller).stream()
                .map(read -> read.table().name())
                .distinct()
                .toList();
    }

    /** The views that see more than the caller, of those that are read. */
    public List<String> sealedViews() {
        return reads.stream()
                .flatMap(read -> Stream.ofNullable(read.access().kind().view()))
                .distinct()
                .toList();
    }

    /** The masked columns that are shown or used. */
    public List<String> masked() {
        return Stream.concat(outputs.stream().flatMap(List::stream), maskedUses.keySet().stream())
                .filter(ColumnOrigin::isMasked)
                .map(ColumnOrigin::name)
                .distinct()
                .toList();
    }

    /** The names of the columns that one reading of a table shows or uses. */
    public Set<String> columnsOf(TableRead read) {
        return columns.stream()
                .filter(column -> column.isOf(read))
                .map(ColumnOrigin::column)
                .collect(toCollection(TreeSet::new));
    }

    /** The columns of one reading of a table that {@code MATCHES} is used on. */
    public Set<String> soughtIn(TableRead read) {
        return lookups.keySet().stream()
                .filter(lookup -> (read.table().name() + "." + lookup.column()).equals(lookups.get(lookup)))
                .map(Lookup::column)
                .collect(toSet());
    }

    /** The protected columns whose real values the query may get, in any row. */
    public List<String> readClear() {
        return reads.stream()
                .flatMap(read -> columns.stream()
                        .filter(column -> column.isOf(read)
                                && column.isClearAnywhere()
                                && (read.table().isSensitive(column.column()) || column.isOpenedByView())))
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
