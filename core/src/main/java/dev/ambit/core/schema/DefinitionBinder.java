package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.ambit.core.model.Relationship;
import dev.ambit.core.model.Semantics;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Access;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.lineage.Lineage;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.sql.bind.Bound;
import dev.ambit.sql.bind.Catalog;
import dev.ambit.sql.write.Placeholder;
import dev.ambit.sql.write.Written;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks each view, metric, term, example and relationship, as a caller who has every role, and finds who may know of it. */
final class DefinitionBinder {
    /** What a query turned out to be. */
    private record Trial(Audience audience, List<String> tables, List<ResultColumn> columns, Lineage lineage) {}

    private final Semantics written;
    private final Inspector inspector;
    private final Access access;

    /** With every definition in it, and open to everybody, so that each can use any other. */
    private final BoundModel model;

    private DefinitionBinder(BoundModel tablesOnly, Inspector inspector) {
        this.written = tablesOnly.written().semantics();
        this.inspector = inspector;
        this.access = tablesOnly.policies().accessOfEveryRole();
        this.model = tablesOnly.with(new BoundSemantics(
                Maps.transformValues(
                        written.views(),
                        view -> new BoundSemantics.View(view, Audience.EVERYBODY, List.of(), List.of())),
                Maps.transformValues(
                        written.metrics(),
                        metric -> new BoundSemantics.Metric(metric, bound(metric, tablesOnly), Audience.EVERYBODY)),
                Map.of(),
                List.of()));
    }

    /** The inspector must have the model's search path. */
    static BoundModel bind(BoundModel tablesOnly, Inspector inspector) {
        DefinitionBinder binder = new DefinitionBinder(tablesOnly, inspector);
        Map<String, BoundSemantics.View> views = new LinkedHashMap<>();
        for (Map.Entry<String, Semantics.View> view : binder.written.views().entrySet()) {
            views.put(view.getKey(), binder.view(view.getKey(), view.getValue()));
        }
        BoundModel model =
                tablesOnly.with(new BoundSemantics(views, binder.metrics(views), binder.terms(), binder.examples()));
        model.written()
                .tables()
                .forEach((name, table) ->
                        binder.checkRelationships("tables." + name, name, table.relationships(), views));
        views.forEach((name, view) ->
                binder.checkRelationships("views." + name, name, view.written().relationships(), views));
        return model;
    }

    private BoundSemantics.View view(String name, Semantics.View view) {
        String place = "views." + name;
        if (model.tables().containsKey(name) || model.policies().table(model.qualified(name)) != null) {
            throw ModelBinder.error(place, "a table has this name too");
        }
        // Its own text first, so that a mistake is reported at its line.
        trial(place + ".sql", view.sql(), true, model.policies().view(name).seesMore() ? access.inside(name) : access);
        Trial trial = trial(place + ".sql", "SELECT * FROM " + model.sqlName(name), false);
        List<String> labels = Lists.transform(trial.columns(), ResultColumn::label);
        if (labels.isEmpty() || Set.copyOf(labels).size() < labels.size()) {
            throw ModelBinder.error(place + ".sql", "it needs at least one column, and a name of its own for each");
        }
        view.columns()
                .keySet()
                .forEach(column -> ModelBinder.requireAmong(
                        labels, column, place + ".columns." + column, "the view has no column"));
        view.key()
                .forEach(column -> ModelBinder.requireAmong(labels, column, place + ".key", "the view has no column"));
        return new BoundSemantics.View(
                view, trial.audience(), trial.columns(), trial.lineage().outputs());
    }

    private Map<String, BoundSemantics.Metric> metrics(Map<String, BoundSemantics.View> views) {
        Map<String, BoundSemantics.Metric> metrics = new LinkedHashMap<>();
        for (Map.Entry<String, Semantics.Metric> entry : written.metrics().entrySet()) {
            String place = "metrics." + entry.getKey();
            Semantics.Metric metric = entry.getValue();
            requireColumns(
                    place, metric.table(), Stream.ofNullable(metric.time()).toList(), views);
            String sql = "SELECT MEASURE(" + model.language().dialect().identifier(entry.getKey()) + ") FROM "
                    + model.sqlName(metric.table());
            Set<Set<String>> grants =
                    new HashSet<>(trial(place, sql, false).audience().grants());
            if (metric.time() != null) {
                grants.addAll(trial(
                                place,
                                "SELECT " + model.language().dialect().identifier(metric.time()) + " FROM "
                                        + model.sqlName(metric.table()),
                                false)
                        .audience()
                        .grants());
            }
            metrics.put(entry.getKey(), new BoundSemantics.Metric(metric, bound(metric, model), new Audience(grants)));
        }
        return metrics;
    }

    private Map<String, BoundSemantics.Term> terms() {
        Map<String, BoundSemantics.Term> terms = new LinkedHashMap<>();
        for (Map.Entry<String, Semantics.Term> entry : written.terms().entrySet()) {
            String place = "terms." + entry.getKey() + ".tables";
            Set<Set<String>> grants = new HashSet<>();
            for (String table : entry.getValue().tables()) {
                requireTable(place, table);
                grants.addAll(trial(place, "SELECT 1 FROM " + model.sqlName(table), false)
                        .audience()
                        .grants());
            }
            terms.put(
                    entry.getKey(),
                    new BoundSemantics.Term(
                            entry.getValue().meaning(),
                            List.copyOf(Lists.transform(entry.getValue().tables(), model::sqlName)),
                            new Audience(grants)));
        }
        return terms;
    }

    private List<BoundSemantics.Example> examples() {
        List<BoundSemantics.Example> examples = new ArrayList<>();
        for (Semantics.Example example : written.examples()) {
            Trial trial = trial("examples[" + examples.size() + "].sql", example.sql(), true);
            examples.add(new BoundSemantics.Example(example, trial.tables(), trial.audience()));
        }
        return examples;
    }

    private void checkRelationships(
            String owner, String name, List<Relationship> relationships, Map<String, BoundSemantics.View> views) {
        for (int i = 0; i < relationships.size(); i++) {
            String place = owner + ".relationships[" + i + "]";
            requireColumns(place, name, relationships.get(i).columns(), views);
            requireColumns(
                    place, relationships.get(i).table(), relationships.get(i).keys(), views);
        }
    }

    private void requireTable(String place, String name) {
        ModelBinder.requireAmong(
                Sets.union(model.tables().keySet(), written.views().keySet()), name, place, "the model has no table");
    }

    private void requireColumns(
            String place, String table, List<String> columns, Map<String, BoundSemantics.View> views) {
        requireTable(place, table);
        TablePolicy policy = model.policies().table(table);
        List<String> known = policy == null
                ? Lists.transform(requireNonNull(views.get(table)).columns(), ResultColumn::label)
                : access.exposed(policy).getRowType().getFieldNames();
        columns.forEach(column -> ModelBinder.requireAmong(known, column, place, "\"" + table + "\" shows no column"));
    }

    /** Has the source check the query's types, without running it. A mistake is given its line only in the model's own text. */
    private Trial trial(String place, String sql, boolean ownText) {
        return trial(place, sql, ownText, access);
    }

    private Trial trial(String place, String sql, boolean ownText, Access reader) {
        Witness.Notes notes = new Witness.Notes();
        try {
            Bound bound = model.language().bindQuery(sql, new Witness(model, reader, notes, Set.of()));
            notes.columnGrants().stream()
                    .filter(roles -> needsColumnsOf(roles, sql, reader, bound))
                    .forEach(notes.grants()::add);
            Written sent = model.language().dialect().write(Enforcer.govern(bound.plan(), reader));
            if (sent.placeholders().stream().anyMatch(Placeholder.Parameter.class::isInstance)) {
                throw new AmbitException(SqlState.UNKNOWN_PARAMETER, "it cannot have parameters");
            }
            return new Trial(
                    new Audience(notes.grants()),
                    List.copyOf(notes.tables()),
                    inspector.describe(sent.sql(), bound.labels()),
                    Lineage.of(bound.plan(), reader));
        } catch (AmbitException e) {

            throw ModelBinder.error(
                            place,
                            e.reason()
                                    + e.position()
                                            .filter(at -> ownText)
                                            .map(at -> " (" + at + ")")
                                            .orElse(""))
                    .withHint(e.hint().orElse(null));
        }
    }

    /** Whether a query would fail, or have other columns, without those that are granted to just these roles. */
    private boolean needsColumnsOf(Set<String> roles, String sql, Access reader, Bound whole) {
        try {
            return !model.language()
                    .bindQuery(sql, new Witness(model, reader, new Witness.Notes(), roles))
                    .labels()
                    .equals(whole.labels());
        } catch (AmbitException e) {
            return true;
        }
    }

    private static Catalog.Metric bound(Semantics.Metric metric, BoundModel model) {
        List<String> table = model.qualified(metric.table());
        return new Catalog.Metric(table.get(0), table.get(1), metric.expression(), metric.filter());
    }
}
