package dev.ambit.sql.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/**
 * Binds {@code MEASURE(metric)}: the metric's aggregates, which must count each row of the metric's table once.
 *
 * <p>A join may repeat those rows, as joining orders to their items does, or pad them with NULLs. A plain
 * {@code sum(amount)} would then count an order once for each item. So wherever that can happen, each aggregate gets a
 * filter that keeps only the first copy of each row in its group. The table's primary key tells the rows apart.
 */
final class MeasureBinder {
    /** {@code FIRST_COPY(key...)} stands in a filter until the query's groups are known. */
    private static final SqlOperator FIRST_COPY = new SqlSpecialOperator("FIRST_COPY", SqlKind.OTHER);

    private MeasureBinder() {}

    /** A function that the model has added under this name comes first. */
    static boolean isMeasure(Expr.Call call, BindingRules rules) {
        return call.name().equals(List.of("measure")) && !rules.hasFunction(call.name());
    }

    /** {@code rows} is null outside of a {@code SELECT}'s own expressions. */
    static RexNode bind(Expr.Call call, NameScope scope, @Nullable RelNode rows) {
        Position position = call.position();
        List<String> name = argument(call);
        String metricName = name.get(name.size() - 1);
        Catalog.Metric metric = metric(metricName, scope.binder, position);
        if (rows == null) {
            throw Binder.error(SqlState.GROUPING, position, "MEASURE is an aggregate, and is not allowed here");
        }
        Namespace.Range range = range(name, metric, scope, position);
        SourceTable table = requireNonNull(range.table());

        // The metric reads its table's own names, whatever the query calls them and whatever else it has in scope.
        List<NamedValue> columns = range.columnsByStoredName();
        ExpressionBinder own =
                new ExpressionBinder(NameScope.root(scope.binder).with(Namespace.of(table.getName(), columns)));
        List<RexNode> key = Lists.transform(
                table.isPrimaryKeyUnique() ? table.primaryKey() : List.of(),
                column -> requireNonNull(scope.binder.column(columns, column, position))
                        .value());
        List<RexNode> filters = eachRowOnce(
                Copies.of(rows, ((RexInputRef) columns.get(0).value()).getIndex()), key, metricName, position);
        return scope.binder.views.inside("MEASURE(" + metricName + ")", position, () -> {
            if (metric.filter() != null) {
                filters.add(scope.binder.bind(
                        Parser.expressionAt(scope.binder.dialect.grammar(), position, metric.filter()),
                        filter -> own.bindPlain(filter, "a metric's filter")));
            }
            RexNode value = scope.binder.bind(
                    Parser.expressionAt(scope.binder.dialect.grammar(), position, metric.expression()),
                    expression -> own.bindWithoutWindows(expression, "a metric"));
            if (!PendingAggregate.within(value)) {
                throw Binder.error(
                        SqlState.GROUPING, position, "a metric's expression must aggregate, as sum(amount) does");
            }
            return filters.isEmpty() ? value : filtered(value, filters);
        });
    }

    /** Completes an aggregate's filter, now that the groups are known. */
    static RexNode withGroups(RexNode filter, GroupKeys groups, Position position) {
        if (!Operators.isCall(filter, FIRST_COPY)) {
            return Plans.withOperands(filter, operand -> withGroups(operand, groups, position));
        }
        if (groups.sets().size() > 1) {
            throw Binder.error(
                            SqlState.UNSUPPORTED,
                            position,
                            "the joins may repeat this metric's rows, so ROLLUP, CUBE and GROUPING SETS could count them twice")
                    .withHint("Use a plain GROUP BY, or join only along foreign keys with JOIN ... ON.");
        }
        return SqlTemplate.named("FIRST COPY")
                .text("(row_number() OVER (PARTITION BY ")
                .operands(Namespace.concat(((RexCall) filter).getOperands(), groups.keys()))
                .text(") = 1)")
                .trait(Trait.WINDOW)
                .build(SourceType.BOOLEAN, position);
    }

    private static List<RexNode> eachRowOnce(Copies copies, List<RexNode> key, String metric, Position position) {
        if (key.isEmpty() && (copies.repeated() || copies.nulled())) {
            throw Binder.error(
                            SqlState.UNSUPPORTED,
                            position,
                            "the joins may repeat or pad the rows of the metric " + metric
                                    + ", which have no primary key to tell them apart")
                    .withHint(
                            "Start FROM with the metric's table, and join other tables only by their keys. Test the rest with EXISTS.");
        }
        List<RexNode> filters = new ArrayList<>();
        if (copies.nulled()) {
            filters.add(SqlTemplate.named("IS NOT NULL")
                    .text("(")
                    .operand(key.get(0))
                    .text(" IS NOT NULL)")
                    .trait(Trait.TOTAL)
                    .build(SourceType.BOOLEAN, position));
        }
        if (copies.repeated()) {
            filters.add(Algebra.call(SourceType.BOOLEAN, FIRST_COPY, key));
        }
        return filters;
    }

    private static RexNode filtered(RexNode value, List<RexNode> filters) {
        if (!(value instanceof RexCall call && call.getOperator() instanceof PendingAggregate pending)) {
            return Plans.withOperands(value, operand -> filtered(operand, filters));
        }
        PendingAggregate.Shape shape = pending.shape;
        List<RexNode> operands = new ArrayList<>(call.getOperands());
        RexNode condition = Algebra.and(
                shape.filtered() ? Namespace.concat(filters, List.of(operands.remove(operands.size() - 1))) : filters);
        operands.add(condition);
        return Algebra.call(
                call.getParserPosition(),
                call.getType(),
                new PendingAggregate(new PendingAggregate.Shape(
                        shape.function(),
                        shape.style(),
                        shape.distinct(),
                        shape.arguments(),
                        shape.order(),
                        true,
                        shape.traits(),
                        shape.tail())),
                operands);
    }

    private static List<String> argument(Expr.Call call) {
        if (call.arguments().size() == 1
                && call.arguments().get(0).value() instanceof Expr.Name name
                && name.parts().size() <= 2
                && call.over() == null
                && call.aggregation().equals(Expr.Aggregation.NONE)) {
            return name.parts();
        }
        throw Binder.error(
                        SqlState.SYNTAX,
                        call.position(),
                        "MEASURE takes the name of one metric, and no DISTINCT, FILTER or OVER")
                .withHint("Write MEASURE(revenue). A window goes around it: sum(MEASURE(revenue)) OVER ().");
    }

    private static Catalog.Metric metric(String name, Binder binder, Position position) {
        Map<String, Catalog.Metric> metrics = binder.catalog().metrics();
        Catalog.Metric metric = metrics.get(name);
        if (metric == null) {
            throw Binder.error(SqlState.UNKNOWN_OBJECT, position, "metric \"" + name + "\" does not exist")
                    .withHint(binder.suggestion(name, metrics.keySet()));
        }
        return metric;
    }

    private static Namespace.Range range(List<String> name, Catalog.Metric metric, NameScope scope, Position position) {
        List<Namespace.Range> found = scope.names.ranges().stream()
                .filter(range -> range.table() != null
                        && range.table().getQualifiedName().equals(List.of(metric.schema(), metric.table())))
                .filter(range -> name.size() == 1 || range.name().equals(name.get(0)))
                .toList();
        String shown = String.join(".", name);
        if (found.isEmpty()) {
            throw Binder.error(
                            SqlState.UNKNOWN_TABLE,
                            position,
                            "the metric " + shown + " needs \"" + metric.table() + "\" in this query's own FROM clause")
                    .withHint("Name it there directly, and not inside a subquery or a join that has an alias.");
        } else if (found.size() > 1) {
            throw Binder.error(
                            SqlState.AMBIGUOUS_ALIAS,
                            position,
                            "the table of the metric " + shown + " stands more than once in FROM")
                    .withHint("Say which: MEASURE(" + found.get(0).name() + "." + shown + ").");
        }
        return found.get(0);
    }
}
