package dev.ambit.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.SourceTable;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.Operands;
import dev.ambit.sql.syntax.Parsed;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Binds {@code MEASURE(metric)}: the metric's aggregates, or a formula of other metrics' aggregates. */
final class MeasureBinder {
    private final NameScope scope;
    private final Binder binder;
    private final RelNode rows;
    private final Position position;

    /** The {@code o} of {@code MEASURE(o.revenue)}. */
    private final @Nullable String qualifier;

    /** The condition of the call's {@code FILTER}, if it has one. */
    private final List<RexNode> chosen;

    private boolean usedQualifier;

    private MeasureBinder(
            NameScope scope, RelNode rows, Position position, @Nullable String qualifier, List<RexNode> chosen) {
        this.scope = scope;
        this.binder = scope.binder;
        this.rows = rows;
        this.position = position;
        this.qualifier = qualifier;
        this.chosen = chosen;
    }

    /** A function that the model has added under this name comes first. */
    static boolean isMeasure(Expr.Call call, BindingRules rules) {
        return call.name().equals(List.of("measure")) && !rules.hasFunction(call.name());
    }

    /** {@code rows} is null outside of a {@code SELECT}'s own expressions. */
    static RexNode bind(Expr.Call call, ExpressionBinder expressions, @Nullable RelNode rows) {
        Position position = call.position();
        Binder binder = expressions.scope.binder;
        List<String> name = argument(call);
        String metricName = name.get(name.size() - 1);
        Map<String, Catalog.Metric> metrics = binder.catalog().metrics();
        if (!metrics.containsKey(metricName)) {
            throw Binder.error(SqlState.UNKNOWN_OBJECT, position, "metric \"" + metricName + "\" does not exist")
                    .withHint(binder.suggestion(metricName, metrics.keySet()));
        } else if (rows == null) {
            throw Binder.error(SqlState.GROUPING, position, "MEASURE is an aggregate, and is not allowed here");
        }
        List<RexNode> chosen = Stream.ofNullable(call.aggregation().filter())
                .map(filter -> expressions.insideAggregate().bindCondition(filter, "FILTER"))
                .toList();
        MeasureBinder measure =
                new MeasureBinder(expressions.scope, rows, position, name.size() > 1 ? name.get(0) : null, chosen);
        RexNode value = measure.value(metricName);
        if (name.size() > 1 && !measure.usedQualifier) {
            throw Binder.error(
                    SqlState.UNKNOWN_TABLE,
                    position,
                    "the metric " + metricName + " reads no table that this query calls " + name.get(0));
        }
        return value;
    }

    private RexNode value(String name) {
        Catalog.Metric metric = binder.catalog().metrics().get(name);
        return binder.views.inside("MEASURE(" + name + ")", position, () -> {
            if (metric instanceof Catalog.TableMetric ofTable) {
                return aggregate(name, ofTable);
            } else if (metric instanceof Catalog.FormulaMetric formula) {
                return formula(formula);
            }
            throw Binder.error(
                            SqlState.UNSUPPORTED,
                            position,
                            "the metric " + name
                                    + " reads other periods than its own, and MEASURE has only the rows of one group")
                    .withHint("Ask for it in a metric request, such as queryMetrics, with a timeGrain or a timeRange.");
        });
    }

    private RexNode formula(Catalog.FormulaMetric formula) {
        Parsed<Expr> parsed = Parser.expressionAt(binder.dialect.grammar(), position, formula.sql());
        List<NamedValue> parts = Operands.within(parsed.tree()).stream()
                .filter(Expr.Name.class::isInstance)
                .map(part -> ((Expr.Name) part).parts().get(0))
                .distinct()
                .map(part -> new NamedValue(part, value(part)))
                .toList();
        NameScope ofMetrics = NameScope.root(binder).with(Namespace.EMPTY.withColumns(parts));
        return binder.bind(parsed, new ExpressionBinder(ofMetrics)::bind);
    }

    private RexNode aggregate(String name, Catalog.TableMetric metric) {
        Namespace.Range range = range(name, metric);
        DimensionBinder row = new DimensionBinder(binder, range, position);
        SourceTable table = row.table();
        List<RexNode> key = Lists.transform(
                table.isPrimaryKeyUnique() ? table.primaryKey() : List.of(),
                column -> requireNonNull(binder.column(row.columns(), column, position))
                        .value());
        Copies copies = Copies.of(rows, ((RexInputRef) row.columns().get(0).value()).getIndex(), binder.views.expanded);
        List<RexNode> filters = MeasureRows.eachOnce(copies, key, chosen, name, position);
        if (metric.filter() != null) {
            filters.add(row.bind(metric.filter(), (own, filter) -> own.bindPlain(filter, "a metric's filter")));
        }
        if (metric.snapshotTime() != null) {
            // A computed column that the query does not name is no key of its groups either.
            NamedValue time =
                    binder.column(Namespace.concat(row.columns(), range.computed()), metric.snapshotTime(), position);
            filters.add(MeasureRows.atOneTime(time == null ? Literal.of(0) : time.value()));
        }
        RexNode value =
                row.bind(metric.expression(), (own, expression) -> own.bindWithoutWindows(expression, "a metric"));
        if (!PendingAggregate.within(value)) {
            throw Binder.error(
                    SqlState.GROUPING, position, "a metric's expression must aggregate, as sum(amount) does");
        }
        return MeasureRows.filtered(value, filters);
    }

    private static List<String> argument(Expr.Call call) {
        Expr.Aggregation aggregation = call.aggregation();
        if (call.arguments().size() == 1
                && call.arguments().get(0).value() instanceof Expr.Name name
                && name.parts().size() <= 2
                && call.over() == null
                && !aggregation.distinct()
                && aggregation.order().isEmpty()) {
            return name.parts();
        }
        throw Binder.error(
                        SqlState.SYNTAX,
                        call.position(),
                        "MEASURE takes the name of one metric, and no DISTINCT or OVER")
                .withHint("Write MEASURE(revenue). A window goes around it: sum(MEASURE(revenue)) OVER ().");
    }

    /** In a formula over several tables, the qualifier chooses among the uses of its own table only. */
    private Namespace.Range range(String name, Catalog.TableMetric metric) {
        List<Namespace.Range> found = scope.names.ranges().stream()
                .filter(range -> range.table() != null
                        && range.table().getQualifiedName().equals(List.of(metric.schema(), metric.table())))
                .toList();
        for (Namespace.Range range : found) {
            if (range.name().equals(qualifier)) {
                usedQualifier = true;
                return range;
            }
        }
        if (found.isEmpty()) {
            throw Binder.error(
                            SqlState.UNKNOWN_TABLE,
                            position,
                            "the metric " + name + " needs \"" + metric.table() + "\" in this query's own FROM clause")
                    .withHint("Name it there directly, and not inside a subquery or a join that has an alias.");
        } else if (found.size() > 1) {
            throw Binder.error(
                            SqlState.AMBIGUOUS_ALIAS,
                            position,
                            "the table of the metric " + name + " stands more than once in FROM")
                    .withHint("Say which: MEASURE(" + found.get(0).name() + "." + name + ").");
        }
        return found.get(0);
    }
}
