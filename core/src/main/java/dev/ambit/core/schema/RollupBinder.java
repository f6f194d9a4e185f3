package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import dev.ambit.core.model.Grain;
import dev.ambit.core.model.MetricModel;
import dev.ambit.core.model.RollupModel;
import dev.ambit.policy.RowCondition;
import dev.ambit.policy.TablePolicy;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.sql.ExpressionText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Works out a rollup's table from its entry in the model. A mistake there is thrown; what only makes it useless is a flaw. */
public final class RollupBinder {
    private final BoundModel model;
    private final String name;
    private final String place;
    private final RollupModel written;
    private final Map<String, MetricModel.Aggregated> metrics = new LinkedHashMap<>();
    private final RollupSource source;
    private final TablePolicy base;
    private final StoredTable stored;

    private RollupBinder(BoundModel model, String name, RollupModel written, Inspector inspector) {
        this.model = model;
        this.name = name;
        this.place = "rollups." + name;
        this.written = written;
        written.metrics().forEach(this::addMetric);
        Set<String> tables =
                metrics.values().stream().map(MetricModel.Aggregated::table).collect(toCollection(TreeSet::new));
        TablePolicy table = model.policies().table(tables.iterator().next());
        if (tables.size() > 1 || table == null) {
            throw ModelBinder.error(
                    place + ".metrics",
                    "they must all be of one table, and are of " + (tables.size() > 1 ? tables : "a view"));
        }
        this.base = table;
        this.stored = model.stored(base);
        this.source = new RollupSource(model, base, inspector);
    }

    /** The inspector must have the model's search path. */
    public static BoundRollup bind(BoundModel model, String name, RollupModel written, Inspector inspector) {
        RollupBinder binder = new RollupBinder(model, name, written, inspector);
        List<String> by = written.by().stream().map(binder::field).toList();
        Optional<String> time = binder.time();
        return ModelBinder.at(binder.place, () -> binder.bound(by, time));
    }

    private void addMetric(String metric) {
        Map<String, MetricModel> known = model.written().semantics().metrics();
        ModelBinder.requireAmong(known.keySet(), metric, place + ".metrics", "the model has no metric");
        MetricModel.Calculation calculation = requireNonNull(known.get(metric)).calculation();
        if (calculation instanceof MetricModel.Aggregated own) {
            metrics.put(metric, own);
        } else if (calculation instanceof MetricModel.Formula formula) {
            new ExpressionText(model.language().dialect().grammar(), formula.sql())
                    .names()
                    .forEach(part -> addMetric(part.parts().get(0)));
        } else {
            addMetric(
                    calculation instanceof MetricModel.Cumulative running
                            ? running.of()
                            : ((MetricModel.Shifted) calculation).of());
        }
    }

    /** A column or a dimension, which may have its table before it. */
    private String field(String given) {
        String field = given.startsWith(base.name() + ".")
                ? given.substring(base.name().length() + 1)
                : given;
        ModelBinder.requireAmong(
                Sets.union(
                        Set.copyOf(stored.columnNames()),
                        model.semantics()
                                .dimensionsOf(base.stored().getQualifiedName())
                                .keySet()),
                field,
                place + ".by",
                "\"" + base.name() + "\" has no column");
        return field;
    }

    private Optional<String> time() {
        Set<String> times = metrics.values().stream()
                .flatMap(metric -> Stream.ofNullable(metric.time()))
                .collect(toSet());
        if (written.grain() != null && times.size() != 1) {
            throw ModelBinder.error(place + ".grain", "the metrics must have one and the same \"time\"");
        }
        return written.grain() == null ? Optional.empty() : times.stream().findFirst();
    }

    private BoundRollup bound(List<String> by, Optional<String> time) {
        Optional<String> flaw = flawOfTable();
        if (flaw.isPresent()) {
            return new BoundRollup(name, written, base, null, List.of(flaw.get()));
        }
        RollupMeasures measures = new RollupMeasures(source);
        List<String> flaws = new ArrayList<>();
        metrics.forEach((metric, definition) ->
                measures.add(definition).ifPresent(why -> flaws.add("it cannot give " + metric + ", since " + why)));
        Set<String> keys = new LinkedHashSet<>(policyColumns());
        keys.addAll(by);
        // A time that is computed, or a date by day, is a key like any other.
        time.filter(each -> stored.column(each).isEmpty() || (written.grain() == Grain.DAY && source.isDate(each)))
                .ifPresent(keys::add);
        if (source.readsOutside(source.bind(
                "SELECT 1" + keys.stream().map(key -> ", " + source.quoted(key)).collect(joining()) + source.from()))) {
            return new BoundRollup(
                    name, written, base, null, List.of("one of its keys reads the clock or another table"));
        }
        return new BoundRollup(
                name,
                written,
                base,
                measures.subtotals().isEmpty()
                        ? null
                        : new RollupTable(name, written, source)
                                .of(List.copyOf(keys), time.filter(each -> !keys.contains(each)), measures),
                flaws);
    }

    /** An administrator makes the rollup, so the source must show them the same rows that it shows Ambit. */
    private Optional<String> flawOfTable() {
        RelNode scan = Algebra.scan(Algebra.newCluster(), base.stored());
        List<RexNode> conditions = Lists.transform(base.rows().conditions(), RowCondition.Sql::bound);
        if (base.rows().parent() != null || source.readsOutside(Algebra.filter(scan, conditions))) {
            return Optional.of("its table's policy reads the clock or another table");
        } else if (stored.kind() == StoredTable.Kind.VIEW
                || stored.kind() == StoredTable.Kind.FOREIGN
                || source.inspector()
                        .tablesWithRowSecurity()
                        .contains(base.stored().getQualifiedName())) {
            return Optional.of(
                    "its table is a view or a foreign one, or has row security, so its rows may depend on who reads it");
        }
        return Optional.empty();
    }

    private List<String> policyColumns() {
        return Stream.concat(
                        base.rows().scopeColumns().stream(),
                        base.rows().conditions().stream()
                                .flatMap(condition -> Plans.columnsRead(condition.bound()).asList().stream())
                                .map(stored.columnNames()::get))
                .toList();
    }
}
