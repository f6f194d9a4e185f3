package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.ambit.core.model.MetricModel;
import dev.ambit.error.AmbitException;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.sql.AggregateSplit;
import dev.ambit.sql.ExpressionText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks each metric after those that it is built on. Whoever may know of all those may know of it. */
final class MetricChecks {
    private static final int MOST_LEVELS = 50;

    /**
     * A metric that has been checked.
     *
     * @param sample an expression of the same type, which needs no {@code FROM}
     * @param parts it and all that it is built on, by name
     */
    private record Checked(BoundSemantics.Metric bound, String sample, Map<String, MetricModel.Calculation> parts) {}

    private final Trials trials;
    private final BoundModel model;
    private final Map<String, BoundSemantics.View> views;
    private final Map<String, MetricModel> written;
    private final Map<String, Checked> checked = new HashMap<>();
    private final Set<String> open = new LinkedHashSet<>();

    private MetricChecks(Trials trials, Map<String, BoundSemantics.View> views) {
        this.trials = trials;
        this.model = trials.model;
        this.views = views;
        this.written = model.written().semantics().metrics();
    }

    static Map<String, BoundSemantics.Metric> of(Trials trials, Map<String, BoundSemantics.View> views) {
        MetricChecks checks = new MetricChecks(trials, views);
        return Maps.toMap(
                checks.written.keySet(), name -> checks.check(name, "metrics").bound());
    }

    private Checked check(String name, String user) {
        ModelBinder.requireAmong(written.keySet(), name, user, "the model has no metric");
        Checked known = checked.get(name);
        if (known != null) {
            return known;
        } else if (!open.add(name)) {
            throw ModelBinder.error(user, "it leads in a circle: " + String.join(" -> ", open) + " -> " + name);
        } else if (open.size() > MOST_LEVELS) {
            throw ModelBinder.error(user, "metrics can be built on each other at most " + MOST_LEVELS + " deep");
        }
        MetricModel.Calculation calculation = requireNonNull(written.get(name)).calculation();
        String place = "metrics." + name;
        Checked result;
        if (calculation instanceof MetricModel.Aggregated aggregated) {
            result = aggregated(name, place, aggregated);
        } else if (calculation instanceof MetricModel.Formula formula) {
            result = formula(name, place + ".formula", formula);
        } else {
            result = overTime(name, place + ".of", calculation);
        }
        open.remove(name);
        checked.put(name, result);
        return result;
    }

    private Checked aggregated(String name, String place, MetricModel.Aggregated metric) {
        List<String> columns = new ArrayList<>(trials.columnsOf(place, metric.table(), views));
        columns.addAll(
                model.semantics().dimensionsOf(model.qualified(metric.table())).keySet());
        String from = " FROM " + model.sqlName(metric.table());
        Audience audience = Audience.EVERYBODY;
        String groups = "";
        if (metric.time() != null) {
            ModelBinder.requireAmong(columns, metric.time(), place, "\"" + metric.table() + "\" shows no column");
            audience = trials.run(place, "SELECT " + trials.quoted(metric.time()) + from, false)
                    .audience();
            groups = metric.snapshot() == null ? "" : " GROUP BY " + trials.quoted(metric.time());
        }
        String measure = "SELECT MEASURE(" + trials.quoted(name) + ")";
        String pieces = ModelBinder.at(place, () -> AggregateSplit.of(text(metric.expression()))).stream()
                .flatMap(split -> split.pieces().stream())
                .map(piece -> ", " + piece.sql())
                .collect(joining());
        Trials.Trial trial = trials.run(place, measure + pieces + from + groups, false);
        return new Checked(
                bound(name, audience.and(trial.audience()), List.of(metric.table()), trial.columns()),
                "(" + measure + from + groups + ")",
                Map.of(name, metric));
    }

    private Checked formula(String name, String place, MetricModel.Formula formula) {
        ExpressionText text = ModelBinder.at(place, () -> text(formula.sql()));
        List<Checked> parts = text.names().stream()
                .map(part -> check(String.join(".", part.parts()), place))
                .toList();
        if (parts.isEmpty()) {
            throw ModelBinder.error(place, "it must use at least one metric");
        }
        String sample = ModelBinder.at(
                place,
                () -> text.withNames(
                        part -> Optional.of(check(part.parts().get(0), place).sample())));
        Trials.Trial trial = trials.run(place, "SELECT " + sample, false);
        try {
            model.language()
                    .bindQuery(
                            "SELECT 1 FROM (SELECT 1) one WHERE " + sample + " IS NULL",
                            model.catalogFor(trials.access));
        } catch (AmbitException e) {
            throw ModelBinder.error(
                    place, "it works on the metrics' figures, so it cannot have aggregates or windows of its own");
        }
        return builtOn(name, parts, trial.audience(), sample, trial.columns());
    }

    private Checked overTime(String name, String place, MetricModel.Calculation calculation) {
        boolean runs = calculation instanceof MetricModel.Cumulative;
        Checked of = check(
                calculation instanceof MetricModel.Cumulative running
                        ? running.of()
                        : ((MetricModel.Shifted) calculation).of(),
                place);
        of.parts().forEach((partName, part) -> {
            if (runs && part instanceof MetricModel.Shifted) {
                throw ModelBinder.error(place, "a window cannot run over " + partName + ", which has a shift")
                        .withHint("Put the window first, and shift that.");
            } else if (runs && part instanceof MetricModel.Cumulative) {
                throw ModelBinder.error(place, "a window cannot run over " + partName + ", which has a window itself");
            } else if (runs && part instanceof MetricModel.Aggregated aggregated && aggregated.snapshot() != null) {
                throw ModelBinder.error(place, "a window cannot run over " + partName + ", which is a snapshot");
            }
        });
        return builtOn(
                name,
                List.of(of),
                Audience.EVERYBODY,
                of.sample(),
                of.bound().columns().subList(0, 1));
    }

    private Checked builtOn(String name, List<Checked> parts, Audience own, String sample, List<ResultColumn> columns) {
        Map<String, MetricModel.Calculation> all = new LinkedHashMap<>();
        all.put(name, requireNonNull(written.get(name)).calculation());
        parts.forEach(part -> all.putAll(part.parts()));
        return new Checked(
                bound(
                        name,
                        parts.stream().map(part -> part.bound().audience()).reduce(own, Audience::and),
                        parts.stream()
                                .flatMap(part -> part.bound().tables().stream())
                                .distinct()
                                .toList(),
                        columns),
                sample,
                all);
    }

    private BoundSemantics.Metric bound(
            String name, Audience audience, List<String> tables, List<ResultColumn> columns) {
        BoundSemantics.Metric unchecked =
                requireNonNull(model.semantics().metrics().get(name));
        return new BoundSemantics.Metric(unchecked.written(), unchecked.bound(), audience, tables, columns);
    }

    private ExpressionText text(String sql) {
        return new ExpressionText(model.language().dialect().grammar(), sql);
    }
}
