package dev.ambit.core.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.ambit.algebra.Plans;
import dev.ambit.core.RollupVerdict;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.model.Grain;
import dev.ambit.core.schema.BoundModel;
import dev.ambit.core.schema.BoundRollup;
import dev.ambit.core.schema.RollupBinder;
import dev.ambit.error.AmbitException;
import dev.ambit.policy.Access;
import dev.ambit.policy.Policies;
import dev.ambit.policy.rollup.Rollup;
import dev.ambit.policy.rollup.RollupRule;
import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.source.catalog.Inspector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A model's rollups, as the planner uses them. Thread-safe. */
public final class PlannedRollups {
    private static final Logger LOG = LoggerFactory.getLogger(PlannedRollups.class);

    /** A plan after the rule, with the access that knows the rollups' tables. */
    record Rewritten(RelNode plan, Access access, List<BoundRollup> used) {}

    private final Map<String, BoundRollup> all;

    /** Those with the fewest keys first, since they are likely the smallest. */
    private final List<BoundRollup> usable;

    private final Set<String> usableNames;
    private final Policies policies;

    PlannedRollups(Policies ofTables, List<BoundRollup> rollups) {
        this.all = Maps.uniqueIndex(rollups, BoundRollup::name);
        this.usable = rollups.stream()
                .filter(rollup -> rollup.usable() != null)
                .sorted(Comparator.<BoundRollup>comparingInt(
                                rollup -> rule(rollup).keyColumns().cardinality())
                        .thenComparing(
                                rollup -> rollup.written().grain(),
                                Comparator.nullsFirst(Comparator.<Grain>reverseOrder())))
                .toList();
        this.usableNames = usable.stream().map(BoundRollup::name).collect(toUnmodifiableSet());
        this.policies = usable.isEmpty()
                ? ofTables
                : ofTables.with(Lists.transform(usable, rollup -> rule(rollup).policy()));
    }

    static PlannedRollups of(BoundModel model, Inspector inspector) {
        return new PlannedRollups(
                model.policies(),
                model.written().semantics().rollups().entrySet().stream()
                        .map(rollup -> RollupBinder.bind(model, rollup.getKey(), rollup.getValue(), inspector))
                        .toList());
    }

    /** The base tables can always answer, so a rollup that no longer fits stops no query. */
    static PlannedRollups afterSchemaChange(BoundModel model, Inspector inspector) {
        try {
            inspector.useSearchPath(model.language().profile().searchPath());
            return of(model, inspector);
        } catch (AmbitException e) {
            LOG.error("No rollup is used, since one no longer fits the source: {}", e.reason());
            return new PlannedRollups(model.policies(), List.of());
        } finally {
            inspector.useSearchPath(List.of());
        }
    }

    public Collection<BoundRollup> all() {
        return all.values();
    }

    ColumnGrants tables() {
        ColumnGrants tables = new ColumnGrants();
        for (BoundRollup rollup : usable) {
            tables.add(List.of(rollup.schema(), rollup.table()), List.of());
            tables.add(List.of(rollup.schema(), rollup.stateTable()), List.of());
        }
        return tables;
    }

    public Set<String> usableNames() {
        return usableNames;
    }

    Rewritten rewrite(RelNode plan, Access access, Set<String> allowed) {
        RelNode result = plan;
        List<BoundRollup> used = new ArrayList<>();
        for (BoundRollup rollup : usable) {
            RelNode before = result;
            result = allowed.contains(rollup.name()) ? RollupRule.apply(before, rule(rollup), access) : before;
            if (!result.equals(before)) {
                used.add(rollup);
            }
        }
        return new Rewritten(result, used.isEmpty() ? access : policies.access(access.kind()), List.copyOf(used));
    }

    /**
     * Why each rollup that the caller may know of does or does not answer a query.
     *
     * @param unfit why each of those that was tried is not fit for use just now
     */
    List<RollupVerdict> explain(
            RelNode plan, Access access, VisibleModel visible, List<BoundRollup> used, Map<String, String> unfit) {
        return all().stream()
                .filter(rollup -> used.contains(rollup) || isKnown(rollup, visible))
                .map(rollup -> used.contains(rollup)
                        ? new RollupVerdict(
                                rollup.name(),
                                true,
                                "it gives the same rows as " + rollup.base().name(),
                                false)
                        : whyNot(rollup, plan, access, unfit))
                .toList();
    }

    /** Its name may tell of what it is made from, so all of that must exist for the caller. */
    private static boolean isKnown(BoundRollup rollup, VisibleModel visible) {
        String table = rollup.base().name();
        List<String> stored = rollup.base().stored().getQualifiedName();
        Set<String> fields = visible.tables().stream()
                .filter(each -> stored.equals(List.of(each.schema(), each.name())))
                .flatMap(each -> Stream.concat(each.columns().stream(), each.dimensions().stream()))
                .flatMap(field -> Stream.of(field.name(), table + "." + field.name()))
                .collect(toUnmodifiableSet());
        return visible.metrics().keySet().containsAll(rollup.written().metrics())
                && fields.containsAll(rollup.written().by());
    }

    private static RollupVerdict whyNot(BoundRollup rollup, RelNode plan, Access access, Map<String, String> unfit) {
        String name = rollup.name();
        List<RelNode> nodes = new ArrayList<>();
        Plans.forEachCallerNode(plan, nodes::add);
        if (nodes.stream().noneMatch(node -> node instanceof Aggregate aggregate && RollupRule.isMeasured(aggregate))) {
            return new RollupVerdict(name, false, "the query asks for no metric", false);
        } else if (rollup.usable() == null) {
            return new RollupVerdict(name, false, String.join("; ", rollup.flaws()), true);
        } else if (unfit.containsKey(name)) {
            return new RollupVerdict(name, false, unfit.get(name), false);
        } else if (!RollupRule.areClear(rule(rollup).keyColumns(), rule(rollup), access)) {
            return new RollupVerdict(name, false, "one of its keys is masked or hidden for the caller", true);
        } else if (!RollupRule.apply(plan, rule(rollup), access).equals(plan)) {
            return new RollupVerdict(name, false, "a smaller one answers", false);
        } else if (!RollupRule.areClear(rule(rollup).measureColumns(), rule(rollup), access)) {
            return new RollupVerdict(
                    name, false, "a column that its metrics read is masked or hidden for the caller", true);
        }
        return new RollupVerdict(
                name,
                false,
                "the query needs a metric, a column or a finer time that it lacks, or repeats its table's rows"
                        + rollup.flaws().stream().map(flaw -> "; " + flaw).collect(joining()),
                false);
    }

    private static Rollup rule(BoundRollup rollup) {
        return requireNonNull(rollup.usable()).rollup();
    }
}
