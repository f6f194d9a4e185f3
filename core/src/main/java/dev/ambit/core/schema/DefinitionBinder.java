package dev.ambit.core.schema;

import com.google.common.collect.Lists;
import dev.ambit.core.model.Relationship;
import dev.ambit.core.model.Semantics;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.value.ResultColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks each view, dimension, metric, term, example and relationship, as a caller who has every role, and finds who may know of it. */
final class DefinitionBinder {
    private final Semantics written;
    private final BoundModel model;
    private final Trials trials;

    private DefinitionBinder(BoundModel tablesOnly, Inspector inspector) {
        this.written = tablesOnly.written().semantics();
        this.model = tablesOnly.with(BoundSemantics.unchecked(tablesOnly));
        this.trials = new Trials(model, inspector);
    }

    /** The inspector must have the model's search path. */
    static BoundModel bind(BoundModel tablesOnly, Inspector inspector) {
        DefinitionBinder binder = new DefinitionBinder(tablesOnly, inspector);
        Map<String, BoundSemantics.View> views = new LinkedHashMap<>();
        for (Map.Entry<String, Semantics.View> view : binder.written.views().entrySet()) {
            views.put(view.getKey(), binder.view(view.getKey(), view.getValue()));
        }
        BoundModel model = tablesOnly.with(new BoundSemantics(
                views,
                binder.dimensions(views),
                MetricChecks.of(binder.trials, views),
                binder.terms(),
                binder.examples()));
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
        trials.run(
                place + ".sql",
                view.sql(),
                true,
                model.policies().view(name).seesMore() ? trials.access.inside(name) : trials.access);
        Trials.Trial trial = trials.run(place + ".sql", "SELECT * FROM " + model.sqlName(name), false);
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

    private Map<List<String>, Map<String, BoundSemantics.Computed>> dimensions(Map<String, BoundSemantics.View> views) {
        Map<List<String>, Map<String, BoundSemantics.Computed>> all = new HashMap<>();
        model.written().dimensions().forEach((table, dimensions) -> {
            Map<String, BoundSemantics.Computed> own = new LinkedHashMap<>();
            dimensions.forEach((name, dimension) -> {
                String place = (views.containsKey(table) ? "views." : "tables.") + table + ".dimensions." + name;
                if (trials.columnsOf(place, table, views).stream().anyMatch(name::equalsIgnoreCase)) {
                    throw ModelBinder.error(place, "a column has this name too");
                }
                Trials.Trial trial = trials.run(
                        place, "SELECT t." + trials.quoted(name) + " FROM " + model.sqlName(table) + " t", false);
                own.put(
                        name,
                        new BoundSemantics.Computed(
                                dimension,
                                trial.audience(),
                                trial.columns().get(0),
                                trial.lineage().outputs().get(0)));
            });
            all.put(model.qualified(table), own);
        });
        return all;
    }

    private Map<String, BoundSemantics.Term> terms() {
        Map<String, BoundSemantics.Term> terms = new LinkedHashMap<>();
        for (Map.Entry<String, Semantics.Term> entry : written.terms().entrySet()) {
            String place = "terms." + entry.getKey() + ".tables";
            Set<Set<String>> grants = new HashSet<>();
            for (String table : entry.getValue().tables()) {
                trials.requireTable(place, table);
                grants.addAll(trials.run(place, "SELECT 1 FROM " + model.sqlName(table), false)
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
            Trials.Trial trial = trials.run("examples[" + examples.size() + "].sql", example.sql(), true);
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

    private void requireColumns(
            String place, String table, List<String> columns, Map<String, BoundSemantics.View> views) {
        List<String> known = trials.columnsOf(place, table, views);
        columns.forEach(column -> ModelBinder.requireAmong(known, column, place, "\"" + table + "\" shows no column"));
    }
}
