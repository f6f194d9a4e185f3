package dev.ambit.sql.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.DistinctOn;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.syntax.Expr;
import dev.ambit.sql.syntax.QueryExpr;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Binds the clauses of one {@code SELECT}, given its {@code FROM}. */
final class SelectBinder {
    /** Stops {@code SELECT *, *} from doubling at each level. The number is borrowed from PostgreSQL's own limit. */
    private static final int MAX_COLUMNS = 1664;

    private final QueryExpr query;
    private final QueryExpr.Select select;
    private final NameScope scope;
    private final Relation from;
    private final ExpressionBinder expressions;

    SelectBinder(QueryExpr query, QueryExpr.Select select, NameScope outer, Relation from) {
        this.query = query;
        this.select = select;
        this.scope = outer.with(from.names());
        this.from = from;
        this.expressions = new ExpressionBinder(scope, select.windows(), from.plan());
    }

    Bound bind(boolean keepUntyped) {
        Targets targets = targets();
        RelNode plan = from.plan();
        if (select.where() != null) {
            plan = Algebra.filter(plan, List.of(expressions.bindPlain(select.where(), "WHERE")));
        }
        Ordering ordering = new Ordering(
                query, scope, targets, select.distinct() && select.distinctOn().isEmpty());
        List<Integer> distinctOn = select.distinctOn().stream()
                .map(key -> targets.resolve(key, "DISTINCT ON"))
                .toList();
        List<RexNode> values = new ArrayList<>(targets.values());
        if (select.groupBy() != null
                || select.having() != null
                || values.stream().anyMatch(PendingAggregate::within)) {
            plan = group(plan, targets, values);
        }
        if (!keepUntyped) {
            values.replaceAll(value -> scope.binder.rules.resolved(value, query.position()));
        }
        plan = Algebra.project(plan, values);
        if (!distinctOn.isEmpty()) {
            plan = new DistinctOn(plan, distinctOn, ordering.keys());
        } else if (select.distinct()) {
            plan = LogicalAggregate.create(plan, List.of(), ImmutableBitSet.range(values.size()), null, List.of());
        }
        plan = ordering.limited(plan);
        List<String> labels = targets.labels();
        if (values.size() > labels.size()) {
            plan = Algebra.project(plan, Algebra.columns(plan).subList(0, labels.size()));
        }
        return new Bound(plan, labels);
    }

    private Targets targets() {
        Targets targets = new Targets(expressions);
        for (QueryExpr.Item item : select.items()) {
            Position position = item.value().position();
            if (item.value() instanceof Expr.Star star
                    && star.qualifier().isEmpty()
                    && select.from().isEmpty()
                    && query.body() instanceof QueryExpr.Select) {
                throw Binder.error(SqlState.SYNTAX, position, "SELECT * with no tables specified is not valid");
            }
            List<NamedValue> columns = expressions.expand(item.value());
            if (columns == null) {
                RexNode value = expressions.bind(item.value());
                columns = List.of(
                        new NamedValue(item.alias() == null ? expressions.label(item.value()) : item.alias(), value));
            }
            columns.forEach(column -> targets.add(column, position));
            if (targets.labels().size() > MAX_COLUMNS) {
                throw Binder.error(
                        SqlState.SIZE_LIMIT, position, "a select list can have at most " + MAX_COLUMNS + " entries");
            }
        }
        return targets;
    }

    /** Groups the plan, and restates the values in terms of the groups. */
    private RelNode group(RelNode input, Targets targets, List<RexNode> values) {
        Expr having = select.having();
        RexNode condition = having == null ? null : expressions.bindWithoutWindows(having, "HAVING");
        Grouping grouping = new Grouping(new GroupKeys(select.groupBy(), scope, targets, expressions), from.names());
        for (int i = 0; i < values.size(); i++) {
            values.set(i, grouping.restateOutput(i, values.get(i), targets.position(i)));
        }
        List<RexNode> conditions = having == null || condition == null
                ? List.of()
                : List.of(grouping.restate(condition, having.position()));
        return Algebra.filter(grouping.aggregate(input), conditions);
    }
}
