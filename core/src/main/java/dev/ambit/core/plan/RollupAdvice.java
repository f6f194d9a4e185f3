package dev.ambit.core.plan;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.SetMultimap;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.model.Grain;
import dev.ambit.core.model.MetricModel;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.RollupModel;
import dev.ambit.core.schema.BoundModel;
import dev.ambit.core.schema.ModelBinder;
import dev.ambit.core.schema.RollupBinder;
import dev.ambit.core.schema.Visibility;
import dev.ambit.error.AmbitException;
import dev.ambit.policy.Access;
import dev.ambit.policy.TablePolicy;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.sql.syntax.Token;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** Proposes rollups for queries that were asked. Each proposal is tried with the very rule that would use it. */
public final class RollupAdvice {
    private static final int MOST_QUERIES = 200;
    private static final int MOST_PROPOSALS = 10;

    private record Layout(String table, List<String> by, Optional<Grain> grain) {}

    private final BoundModel model;
    private final Inspector inspector;
    private final Access access;
    private final VisibleModel visible;
    private final PlannedRollups present;
    private final Map<RollupModel, PlannedRollups> tried = new HashMap<>();

    private RollupAdvice(BoundModel model, Inspector inspector) {
        this.model = model;
        this.inspector = inspector;
        this.access = model.policies().accessOfEveryRole();
        this.visible = Visibility.of(model, access);
        this.present = PlannedRollups.of(model, inspector);
    }

    public static Map<RollupModel, Integer> of(Model model, Inspector inspector, Multiset<String> queries) {
        RollupAdvice advice =
                new RollupAdvice(ModelBinder.bind(model.policy(), model.source().kind(), inspector), inspector);
        SetMultimap<Layout, String> metrics = LinkedHashMultimap.create();
        Multiset<Layout> counts = LinkedHashMultiset.create();
        for (String sql :
                Iterables.limit(Multisets.copyHighestCountFirst(queries).elementSet(), MOST_QUERIES)) {
            advice.layoutsFor(sql).forEach((layout, own) -> {
                metrics.putAll(layout, own);
                counts.add(layout, queries.count(sql));
            });
        }
        return Multisets.copyHighestCountFirst(counts).elementSet().stream()
                .limit(MOST_PROPOSALS)
                .collect(ImmutableMap.toImmutableMap(
                        layout -> rollup(List.copyOf(metrics.get(layout)), layout), counts::count));
    }

    private Map<Layout, List<String>> layoutsFor(String sql) {
        RelNode plan;
        try {
            plan = model.language().bindQuery(sql, model.catalogFor(access)).plan();
        } catch (AmbitException noLongerValid) {
            return Map.of();
        }
        Set<String> words = model.language().dialect().grammar().tokens(sql, false).stream()
                .map(Token::name)
                .collect(toSet());
        Set<String> served = present.rewrite(plan, access, present.usableNames()).used().stream()
                .map(rollup -> rollup.base().name())
                .collect(toSet());
        ListMultimap<String, String> byTable = ArrayListMultimap.create();
        visible.metrics().values().stream()
                .filter(metric ->
                        words.contains(metric.name()) && metric.tables().size() == 1)
                .forEach(metric -> byTable.put(metric.tables().get(0), metric.name()));
        Map<Layout, List<String>> layouts = new LinkedHashMap<>();
        for (VisibleTable table : visible.tables()) {
            List<String> metrics = byTable.get(table.sqlName());
            TablePolicy policy = model.policies().table(List.of(table.schema(), table.name()));
            if (!metrics.isEmpty() && policy != null && !served.contains(policy.name())) {
                smallest(plan, table, metrics, words).ifPresent(layout -> layouts.put(layout, metrics));
            }
        }
        return layouts;
    }

    /** Starts from all columns that the query names. It takes the coarsest grain that does, and then drops each column that it can. */
    private Optional<Layout> smallest(RelNode plan, VisibleTable table, List<String> metrics, Set<String> words) {
        Set<String> times = table.metrics().stream()
                .flatMap(metric -> metric.definition().calculation() instanceof MetricModel.Aggregated own
                        ? Stream.ofNullable(own.time())
                        : Stream.empty())
                .collect(toSet());
        List<String> named = Stream.concat(table.dimensions().stream(), table.columns().stream())
                .map(VisibleTable.Column::name)
                // With a key, or a time to the second, it would have a row for each of the table's.
                .filter(column -> words.contains(column)
                        && !times.contains(column)
                        && !table.keys().contains(List.of(column)))
                .toList();
        Optional<Layout> first = Stream.concat(
                        Stream.of(Optional.<Grain>empty()),
                        Lists.reverse(List.of(Grain.values())).stream().map(Optional::of))
                .map(grain -> new Layout(table.sqlName(), named, grain))
                .filter(layout -> answers(plan, metrics, layout))
                .findFirst();
        return first.map(widest -> {
            Layout layout = widest;
            for (String column : Lists.reverse(named)) {
                Layout without = new Layout(
                        layout.table(),
                        layout.by().stream()
                                .filter(each -> !each.equals(column))
                                .toList(),
                        layout.grain());
                layout = answers(plan, metrics, without) ? without : layout;
            }
            return layout;
        });
    }

    private boolean answers(RelNode plan, List<String> metrics, Layout layout) {
        PlannedRollups proposed = tried.computeIfAbsent(rollup(metrics, layout), rollup -> {
            try {
                return new PlannedRollups(
                        model.policies(), List.of(RollupBinder.bind(model, "proposed", rollup, inspector)));
            } catch (AmbitException noSuchRollup) {
                return new PlannedRollups(model.policies(), List.of());
            }
        });
        return !proposed.rewrite(plan, access, proposed.usableNames()).used().isEmpty();
    }

    private static RollupModel rollup(List<String> metrics, Layout layout) {
        return new RollupModel(List.copyOf(metrics), layout.by(), layout.grain().orElse(null), RollupModel.USUAL_AGE);
    }
}
